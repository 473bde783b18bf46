package org.sluice.experiments.store;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.measure.Importances;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.protocol.Protocols;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.search.Journal;
import tools.jackson.databind.JsonNode;

/**
 * A results folder of format 1, as the records that it lacks. They are worked out in memory, so reading changes nothing,
 * and writing them only adds files and replaces {@code study.json}.
 */
final class FormatOne {
    private static final String EXPORT = "(tables|figures)/([^./\\\\][^/\\\\]*/)?[^/\\\\]+\\.(csv|md|tex|svg)";

    private final ResultsFolder folder;
    private final StudyRecord study;
    private final Map<Path, Object> records = new LinkedHashMap<>();

    private record OldStudy(int format, StudySettings study, Map<String, String> versions) {}

    private FormatOne(ResultsFolder folder, OldStudy old) {
        this.folder = folder;
        study = new StudyRecord(StudyRecord.FORMAT, old.study, old.versions, List.of());
        records.put(
                folder.journal().file(ResultsFolder.REPORTED), folder.journal().has("exports"));
        old.study.datasets().forEach(this::convert);
    }

    /** Refuses a later format than this release knows. */
    static Optional<FormatOne> in(ResultsFolder folder) {
        Journal journal = folder.journal();
        int format = journal.find(ResultsFolder.STUDY, JsonNode.class)
                .map(record -> record.path("format").intValue(0))
                .orElse(StudyRecord.FORMAT);
        if (format > StudyRecord.FORMAT) {
            throw new InputException(folder.path() + " was written by a newer Sluice. Upgrade to open it.");
        }
        return format == 1
                ? journal.find(ResultsFolder.STUDY, OldStudy.class).map(old -> new FormatOne(folder, old))
                : Optional.empty();
    }

    StudyRecord study() {
        return study;
    }

    Optional<Object> record(Path file) {
        return Optional.ofNullable(records.get(file));
    }

    void write() {
        adoptFiles();
        records.forEach((file, record) -> {
            folder.files().claim(file);
            Json.write(file, record);
        });
        Json.write(folder.journal().file(ResultsFolder.STUDY), study);
    }

    private void convert(String dataset) {
        Journal journal = folder.datasetsJournal().section(dataset);
        if (!journal.has(DatasetJournal.DATA)) {
            return;
        }
        records.put(
                journal.file(DatasetJournal.INPUTS),
                new DatasetJournal.Inputs(study.study().workInputs(dataset)));
        CaseRecord[] cases = {new CaseRecord(Case.MAIN, description(journal), null, false, null, null, null, null)};
        IntStream.rangeClosed(1, study.study().repeats())
                .mapToObj(repeat -> journal.section("repeat-" + repeat))
                .filter(repeat -> Files.isDirectory(repeat.folder()))
                .forEach(repeat -> records.put(repeat.file(DatasetJournal.CASES), cases));
        Journal first = journal.section("repeat-1");
        for (String model : study.study().models()) {
            first.find(model, JsonNode.class).ifPresent(fit -> convertFindings(first, model, fit.path("findings")));
        }
    }

    /** Each fit held its analyses. */
    private void convertFindings(Journal repeat, String model, JsonNode findings) {
        Map.of(
                        "time_ordered", Analysis.TIME_ORDER,
                        "bias_variance", Analysis.BIAS_VARIANCE,
                        "learning_curve", Analysis.LEARNING_CURVE)
                .forEach((key, analysis) -> {
                    if (findings.hasNonNull(key)) {
                        records.put(
                                repeat.file(WorkInputs.subject(model, analysis)),
                                Json.MAPPER.convertValue(findings.get(key), analysis.result()));
                    }
                });
        Map.of(
                        "importances",
                        model + CaseJournal.OWN_IMPORTANCES,
                        "permutation_importances",
                        WorkInputs.subject(model, Analysis.IMPORTANCES))
                .forEach((key, unit) -> {
                    if (findings.hasNonNull(key)) {
                        records.put(
                                repeat.file(unit),
                                Json.MAPPER.convertValue(Map.of("by_feature", findings.get(key)), Importances.class));
                    }
                });
    }

    private String description(Journal dataset) {
        if (dataset.find(DatasetJournal.DATA, DataRecord.class).orElseThrow().test() != null) {
            return Protocols.GIVEN_TEST;
        }
        JsonNode settings = study.study().json();
        int folds = settings.path("cross_validate").asInt();
        int repeats = study.study().repeats();
        return Protocols.describe(settings.path("split").asString())
                + (folds == 0 ? "" : ", in " + (repeats < folds ? repeats + " of " : "") + folds + " folds");
    }

    /** Format 1 listed only its tables and figures, but the study gives the name of every other file that it wrote. */
    private void adoptFiles() {
        List<String> datasets = study.study().datasets();
        List<String> models = study.study().models();
        Map<String, WorkInputs> inputs = study.study().workInputs(datasets.getFirst());
        List<Path> own = new ArrayList<>();
        folder.journal().find("exports", String[].class).ifPresent(exports -> {
            Stream.of(
                            Arrays.stream(exports).filter(name -> name.matches(EXPORT)),
                            ResultsFolder.SUMMARIES.stream(),
                            Stream.of(ResultsFolder.RESOLVED_STUDY))
                    .flatMap(names -> names)
                    .map(folder::file)
                    .forEach(own::add);
            models.stream()
                    .filter(model -> inputs.getOrDefault(model, WorkInputs.OUTSIDE)
                            .values()
                            .containsKey("search"))
                    .map(folder::searchFile)
                    .forEach(own::add);
        });
        datasets.forEach(dataset ->
                models.forEach(model -> own.add(folder.modelFile(dataset, model, datasets.size() > 1))));
        Pattern journalFile = Pattern.compile(("(exports|addendum)\\.json"
                        + "|datasets/DATASET/(data|repeat-\\d+/(MODEL|search-MODEL/(result|part-\\d+-of-\\d+|[-0-9a-f]{36}-fold\\d+)))\\.json"
                        + "|rows-DATASET/(rows\\.bin|test\\.bin|sources\\.json)"
                        + "|slurm/(submission\\.json|reported\\.json|\\d{8}T[\\d.]+Z/(prepare|search|fit|report)[-\\w]*\\.(sh|log|json))")
                .replace("MODEL", anyOf(models))
                .replace("DATASET", anyOf(datasets)));
        Path journal = folder.journal().folder();
        FileUtils.listFiles(journal.toFile(), null, true).stream()
                .map(File::toPath)
                .filter(file -> journalFile
                        .matcher(FilenameUtils.separatorsToUnix(
                                journal.relativize(file).toString()))
                        .matches())
                .forEach(own::add);
        own.forEach(folder.files()::adopt);
    }

    private static String anyOf(List<String> names) {
        return names.stream().map(Pattern::quote).collect(Collectors.joining("|", "(", ")"));
    }
}
