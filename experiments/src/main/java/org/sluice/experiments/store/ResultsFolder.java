package org.sluice.experiments.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.WrittenFiles;
import org.sluice.experiments.spec.PluginFile;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.search.Journal;

/**
 * Where each part of a study lies. The journal is the record; every other file can be rebuilt from it, models and
 * predictions aside. All writing goes through {@link #files()}.
 */
public final class ResultsFolder {
    public static final String RESOLVED_STUDY = "resolved-study.yaml";
    public static final String REPORT = "report.html";

    /** The outputs that every study has, but for {@link #RESOLVED_STUDY}. */
    public static final List<String> SUMMARIES = List.of("results.csv", "per-class.csv", "run.json", REPORT);

    static final String STUDY = "study";
    static final String REPORTED = "reported";
    private static final String ADDENDUM = "addendum";

    private final Path path;
    private final Path root;
    private final Lazy<WrittenFiles> files;
    private final Lazy<Optional<FormatOne>> formatOne = new Lazy<>(() -> FormatOne.in(this));
    private volatile boolean upgraded;

    public ResultsFolder(Path path) {
        if (Files.isRegularFile(path)) {
            throw new InputException(path + " is a file, and a study's results are a folder.");
        }
        this.path = path;
        root = path.toAbsolutePath().normalize();
        files = new Lazy<>(() -> new WrittenFiles(root));
    }

    /** The same study always gets the same folder, so that it resumes, and any other study another. */
    public static Path namedAfter(StudySettings study) {
        return Path.of(
                "results",
                study.datasets().getFirst() + "-" + study.fingerprint().substring(0, 8));
    }

    /** As the user gave it. */
    public Path path() {
        return path;
    }

    /** The absolute path of a file in this folder. */
    public Path file(String name) {
        return root.resolve(name);
    }

    /** The folder of a side study inside this one, or this one for an empty name. */
    public ResultsFolder inner(String name) {
        return name.isEmpty() ? this : new ResultsFolder(path.resolve(name));
    }

    public WrittenFiles files() {
        return files.get();
    }

    public Journal journal() {
        return new Journal(file("journal"), file -> files().claim(file));
    }

    /** With several datasets in the folder, each has a folder of models. */
    public Path modelFile(String dataset, String model) {
        return modelFile(dataset, model, datasets().size() > 1);
    }

    public Path modelFile(String dataset, String model, boolean severalDatasets) {
        return file("models/" + (severalDatasets ? dataset + "/" : "") + model + ".sluice");
    }

    /** Whether a file is one of this study's. Format 1 kept no record, so there its place tells. */
    public boolean holds(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        return files().isKept() ? files().isRecorded(absolute) : Files.exists(absolute) && absolute.startsWith(root);
    }

    public Path searchFile(String model) {
        return file("search/" + model + ".csv");
    }

    public Path predictionsFile(CaseKey key, String model) {
        return predictionsFolder().resolve(key.folder()).resolve(model + ".csv");
    }

    public Optional<StudyRecord> study() {
        return older().map(FormatOne::study).or(() -> journal().find(STUDY, StudyRecord.class));
    }

    public StudyRecord requireStudy() {
        return study().orElseThrow(
                        () -> new InputException(path + " holds no study. Give the folder that 'run' wrote."));
    }

    /** Makes this the study that the outputs show. A paper's tables were those of the one before. */
    public void recordStudy(StudySettings study, List<PluginFile> plugins) {
        Optional<StudyRecord> earlier = study();
        if (earlier.filter(old -> old.study().fingerprint().equals(study.fingerprint())
                        && old.plugins().equals(plugins))
                .isEmpty()) {
            if (earlier.isPresent()) {
                recordReported(false);
                files().remove(journal().file(ADDENDUM)::equals);
            }
            Map<String, String> versions = earlier.map(StudyRecord::versions).orElseGet(Versions::current);
            journal().record(STUDY, new StudyRecord(StudyRecord.FORMAT, study, versions, plugins));
        }
    }

    /** Whether the outputs show all that the journal holds. */
    public boolean isReported() {
        return find(journal(), REPORTED, Boolean.class).orElse(false) && Files.exists(file(REPORT));
    }

    public void recordReported(boolean reported) {
        if (find(journal(), REPORTED, Boolean.class).orElse(false) != reported) {
            journal().record(REPORTED, reported);
        }
    }

    public Optional<Addendum> addendum() {
        return journal().find(ADDENDUM, Addendum.class);
    }

    public void recordAddendum(Addendum addendum) {
        journal().record(ADDENDUM, addendum);
    }

    /** Every dataset that the folder holds, in its present study or not. */
    public List<String> datasets() {
        return Stream.ofNullable(datasetsJournal().folder().toFile().list())
                .flatMap(Arrays::stream)
                .filter(name -> datasetsJournal().section(name).has(DatasetJournal.DATA))
                .sorted()
                .toList();
    }

    public DatasetJournal dataset(String name) {
        return new DatasetJournal(this, name);
    }

    public CaseJournal ofCase(CaseKey key) {
        return new CaseJournal(this, datasetsJournal().section(key.folder()));
    }

    /** Brings a folder of an earlier format up to date. Call it before any other writing. */
    public void upgrade() {
        Path study = journal().file(STUDY);
        // A recorded study is up to date. It is not read, since a journal that is about to be cleared may be damaged.
        if (!files().isRecorded(study)) {
            older().ifPresent(FormatOne::write);
            if (journal().find(STUDY, StudyRecord.class).isPresent()) {
                files().adopt(study);
            }
        }
        upgraded = true;
    }

    /** Removes all that Sluice wrote here, whatever state the journal is in. */
    public void clear(Predicate<Path> spared) {

        Path datasets = datasetsJournal().folder();
        // Work goes before the records of what it was done with, in case a kill comes between.
        files().remove(file -> file.startsWith(datasets)
                && datasets.relativize(file).getNameCount() > 2
                && !file.endsWith(DatasetJournal.CASES + ".json"));
        files().remove(spared.negate());
    }

    Path predictionsFolder() {
        return file("predictions");
    }

    Journal datasetsJournal() {
        return journal().section("datasets");
    }

    /** A record, or what an earlier format says in its place. */
    <T> Optional<T> find(Journal section, String unit, Class<T> type) {
        return section.find(unit, type)
                .or(() -> older().flatMap(old -> old.record(section.file(unit))).map(type::cast));
    }

    boolean has(Journal section, String unit) {
        return section.has(unit)
                || older().flatMap(old -> old.record(section.file(unit))).isPresent();
    }

    private Optional<FormatOne> older() {
        return upgraded ? Optional.empty() : formatOne.get();
    }
}
