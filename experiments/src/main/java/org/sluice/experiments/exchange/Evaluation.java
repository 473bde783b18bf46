package org.sluice.experiments.exchange;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Checksums;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.Provenance;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.report.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.NoteKeeper;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.Addendum;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.store.StudyRecord;
import org.sluice.experiments.study.Study;
import org.sluice.pipelines.Flows;
import org.sluice.search.Shard;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code sluice evaluate} does: scores saved models on labelled files, into a results folder like a study's. */
public final class Evaluation {
    /** These only say what is scored, how its labels are read and what ranks it. */
    private final Study options;

    private final List<SavedModel> models;
    private final Monitor monitor;

    /**
     * Of the {@code options}, it takes the files of {@code data}, {@code rankBy} and {@code baseRate}. Labels are read
     * as each model's training files were, unless {@code label}, {@code labelFromFileName}, {@code benign}, {@code
     * profile} or {@code decimalMark} say otherwise.
     *
     * @param models the model files
     * @param options a study whose other fields are ignored
     * @param monitor gets progress, and notes on anything left out or assumed
     */
    public Evaluation(List<Path> models, Study options, Monitor monitor) {
        if (options.data.isEmpty()) {
            throw new InputException("Name the labelled files with --data.");
        }
        this.options = options;
        this.models = SavedModel.load(models);
        this.monitor = monitor;
    }

    /**
     * Scores the models on these files, and writes the outputs into {@code out}.
     *
     * @param models the model files
     * @param data labelled files, or folders of them
     * @param out the results folder
     * @return the scores
     */
    public static Results run(List<Path> models, List<Path> data, Path out) {
        Study options = new Study();
        options.data = data.stream().map(Path::toString).toList();
        return new Evaluation(models, options, System.err::println).into(Optional.of(out), false);
    }

    /**
     * Scores the models, and writes the outputs.
     *
     * @param out the results folder; empty takes one under {@code results/}
     * @param overwrite allows it to replace another evaluation
     * @return the scores
     */
    public Results into(Optional<Path> out, boolean overwrite) {
        DatasetSpec files = options.rows().datasets().getFirst();
        options.checkRanking();
        out.ifPresent(
                path -> requireFree(new ResultsFolder(path), files, overwrite ? any -> true : this::hasTheseModels));
        Map<String, Contest> contests = named(score(files), files.name());
        StudySettings settings = settings(contests, files);
        Path path = out.orElseGet(() -> ResultsFolder.namedAfter(settings));
        ResultsFolder folder = new ResultsFolder(path);
        FolderLock lock = FolderLock.take(folder, Shard.ALL);
        try (lock) {
            requireFree(
                    folder, files, earlier -> overwrite || earlier.fingerprint().equals(settings.fingerprint()));
            folder.clear(file -> false);
            folder.recordStudy(settings, List.of());
            folder.recordAddendum(new Addendum("saved models", null, command(files), List.of()));
            contests.forEach((name, contest) -> contest.record(folder, name));
            Results results = Results.load(folder);
            Outputs.write(results, monitor);
            return results;
        }
    }

    private boolean hasTheseModels(StudySettings earlier) {
        return earlier.json().path(StudySettings.SAVED_MODELS).equals(Json.MAPPER.valueToTree(checksums()));
    }

    private void requireFree(ResultsFolder folder, DatasetSpec files, Predicate<StudySettings> mayReplace) {
        folder.study().map(StudyRecord::study).ifPresent(earlier -> {
            if (!earlier.isEvaluation()) {
                throw new InputException(
                        folder.path() + " holds a study, which evaluate never replaces. Choose another --out.");
            } else if (!mayReplace.test(earlier)) {
                throw new InputException(
                        folder.path() + " holds an evaluation of other models, files or options. It is left as it was."
                                + " Choose another --out, or pass --overwrite.");
            }
        });
        folder.files()
                .protect(Stream.concat(files.inputs().stream(), models.stream().map(SavedModel::file))
                        .toList());
        Stream.concat(
                        ResultsFolder.SUMMARIES.stream().map(folder::file),
                        Stream.of(folder.journal().file("study")))
                .forEach(folder.files()::requireReplaceable);
    }

    /** Models with the same input share one reading, and one reading at a time is in memory. */
    private List<Contest> score(DatasetSpec files) {
        List<Contest> contests = new ArrayList<>();
        models.stream()
                .collect(Collectors.groupingBy(
                        model -> model.detector().input(), LinkedHashMap::new, Collectors.toList()))
                .forEach((input, alike) -> {
                    NoteKeeper notes = new NoteKeeper(monitor);
                    Flows flows = read(input, alike.getFirst(), files, notes);
                    Contest contest = contests.stream()
                            .filter(earlier -> earlier.admits(flows.dataset()))
                            .findFirst()
                            .orElseGet(() -> new Contest(flows.dataset(), flows.account(), notes.list()));
                    if (!contests.contains(contest)) {
                        contests.add(contest);
                    }
                    alike.forEach(model -> contest.score(model, flows.dataset(), notes.list(), monitor));
                });
        if (contests.size() > 1) {
            monitor.note(
                    "These models divide the rows into different classes, so each division has a leaderboard of its own.");
        }
        return contests;
    }

    private static Flows read(Schema input, SavedModel first, DatasetSpec files, Monitor notes) {
        try {
            return Flows.readTest(input, files.data(), files.options(), notes);
        } catch (InputException e) {
            throw new InputException("Cannot score " + first.name() + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, Contest> named(List<Contest> contests, String dataset) {
        Map<String, Contest> named = new LinkedHashMap<>();
        for (Contest contest : contests) {
            String name = contests.size() == 1 ? dataset : dataset + "-" + contest.level();
            named.put(named.containsKey(name) ? name + "-" + (named.size() + 1) : name, contest);
        }
        return named;
    }

    private Map<String, String> checksums() {
        return models.stream()
                .collect(Collectors.toMap(SavedModel::name, SavedModel::checksum, (a, b) -> a, LinkedHashMap::new));
    }

    private StudySettings settings(Map<String, Contest> contests, DatasetSpec files) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        ArrayNode datasets = json.putArray("datasets");
        contests.forEach((name, contest) -> datasets.addObject()
                .put("name", name)
                .put("keep_duplicates", true)
                .set("sha256", Json.MAPPER.valueToTree(contest.checksums())));
        json.set(
                "models",
                Json.MAPPER.valueToTree(models.stream().map(SavedModel::name).toList()));
        json.set(StudySettings.SAVED_MODELS, Json.MAPPER.valueToTree(checksums()));
        json.put("label", options.label)
                .put("label_from_file_name", options.labelFromFileName)
                .put("benign", options.benign)
                .put("decimal_mark", options.decimalMark)
                .put("objective", Objects.requireNonNullElse(options.rankBy, Metric.BALANCED_ACCURACY.toString()))
                .put("base_rate", options.baseRate)
                .put("repeats", 1)
                .put("seed", 1)
                .put("train_share", 1)
                .put("no_time_order", true)
                .set(
                        "profile",
                        Json.MAPPER.valueToTree(files.options().profiles().stream()
                                .map(Checksums::of)
                                .toList()));
        // The leaderboard can hold the false alarms against a limit only if it is every model's.
        Set<Optional<Double>> limits = models.stream()
                .map(model -> model.detector().provenance().map(Provenance::maxFalseAlarms))
                .collect(Collectors.toSet());
        return new StudySettings(json.put(
                "max_false_alarms",
                limits.size() == 1 ? limits.iterator().next().orElse(null) : null));
    }

    private List<String> command(DatasetSpec files) {
        List<String> words = new ArrayList<>(List.of("evaluate"));
        BiConsumer<String, @Nullable Object> option =
                (name, value) -> words.addAll(value == null ? List.of() : List.of(name, value.toString()));
        models.forEach(model -> option.accept("--model", model.file()));
        files.data().forEach(file -> option.accept("--data", file));
        files.options().profiles().forEach(file -> option.accept("--profile", file));
        option.accept("--label", options.label);
        option.accept("--benign", options.benign);
        option.accept("--decimal-mark", options.decimalMark);
        option.accept("--rank-by", options.rankBy);
        option.accept("--base-rate", options.baseRate);
        words.addAll(options.labelFromFileName ? List.of("--label-from-file-name") : List.of());
        option.accept("--out", "again");
        return words;
    }
}
