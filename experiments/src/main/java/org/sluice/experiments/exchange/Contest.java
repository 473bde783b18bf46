package org.sluice.experiments.exchange;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;
import org.sluice.core.detect.Provenance;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Model;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.run.TestScoring;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.DatasetJournal;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.store.TestScores;
import org.sluice.pipelines.ReadAccount;
import org.sluice.pipelines.read.ModelTestFiles;

/**
 * Saved models that read the same class into each row, and so can be ranked together. A model of attack families and one
 * of single attacks cannot.
 */
final class Contest {
    private final int[] truth;
    private final Schema schema;
    private final ReadAccount account;
    private final List<String> notes;
    private final List<Scored> scored = new ArrayList<>();

    /** {@code ours} gives a class of the model its name in this contest. */
    private record Scored(SavedModel model, UnaryOperator<String> ours, TestScores scores, List<String> notes) {}

    Contest(Dataset test, ReadAccount account, List<String> notes) {
        truth = test.labels();
        schema = test.schema();
        this.account = account;
        this.notes = notes;
    }

    boolean admits(Dataset test) {
        return test.schema().benignLabel() == schema.benignLabel() && Arrays.equals(test.labels(), truth);
    }

    /** Scores a model on the rows as it reads them, which may spell the classes otherwise than the first model's. */
    void score(SavedModel model, Dataset own, List<String> readNotes, Monitor monitor) {
        UnaryOperator<String> ours = name -> own.classes().contains(name)
                ? schema.classes().get(own.classes().indexOf(name))
                : name;
        Dataset test = own.withSchema(new Schema(
                own.features(),
                schema.classes(),
                own.schema().benignLabel() < 0 ? own.schema().benign() : schema.benign(),
                own.schema().origin()));
        List<String> said = new ArrayList<>(readNotes);
        Set<String> trainedOn = model.trainingFiles();
        int[] isTrainedOn = account.files().stream()
                .mapToInt(file -> trainedOn.contains(file.checksum()) ? 1 : 0)
                .toArray();
        if (Arrays.stream(isTrainedOn).sum() > 0) {
            test = test.withTag(
                    Tag.IN_TRAINING,
                    Arrays.stream(Objects.requireNonNull(test.tag(Tag.FILE)))
                            .map(file -> isTrainedOn[file])
                            .toArray());
            said.add(model.name() + " was trained on rows of "
                    + account.files().stream()
                            .filter(file -> trainedOn.contains(file.checksum()))
                            .map(ReadAccount.InputFile::path)
                            .collect(Collectors.joining(", "))
                    + ", as the checksum shows.");
            monitor.note(said.getLast());
        }
        Set<String> trained =
                renamed(model.rows(Provenance.Rows::training), ours).keySet();
        TestScoring scoring = new TestScoring(
                test, model.detector().answers().stream().map(ours).toList(), trained);
        scored.add(new Scored(
                model, ours, scoring.of(model.detector(), model.name(), monitor, (chunk, answers) -> {}), said));
    }

    /** The level of its classes, such as {@code family}. */
    String level() {
        return ModelTestFiles.classLevel(schema).orElse("fine");
    }

    List<String> checksums() {
        return account.files().stream().map(ReadAccount.InputFile::checksum).toList();
    }

    /** Writes the journal of a dataset with one case, as a study's would be. */
    void record(ResultsFolder folder, String dataset) {
        DatasetJournal journal = folder.dataset(dataset);
        journal.recordData(new DataRecord(dataset, false, account, null, List.of(), notes));
        journal.recordCases(1, List.of(new CaseRecord(Case.MAIN, description(), null, false, null, null, null, null)));
        for (Scored one : scored) {
            Model model = one.model.detector().model();
            journal.recordInputs(Map.of(
                    one.model.name(),
                    new WorkInputs(Map.of("model", model.learner().name()))));
            Map<String, Integer> fitted = renamed(one.model.rows(Provenance.Rows::fitted), one.ours);
            // Stages index the sorted classes.
            boolean sameOrder = model.classes().stream().map(one.ours).toList().equals(List.copyOf(fitted.keySet()));
            FitRecord fit = new FitRecord(
                    dataset,
                    one.model.name(),
                    1,
                    Case.MAIN,
                    model.learner().settings().asText(),
                    Map.of(),
                    Device.CPU.toString(),
                    Double.NaN,
                    null,
                    renamed(one.model.rows(Provenance.Rows::training), one.ours),
                    fitted,
                    one.scores,
                    sameOrder ? model.classifier().stages() : List.of(),
                    one.notes);
            folder.ofCase(fit.key()).record(fit.model(), fit);
        }
    }

    private String description() {
        Map<Boolean, List<String>> unrecorded = scored.stream()
                .map(Scored::model)
                .collect(Collectors.partitioningBy(
                        model -> model.trainingFiles().isEmpty(),
                        Collectors.mapping(SavedModel::name, Collectors.toList())));
        List<String> unchecked = unrecorded.getOrDefault(true, List.of());
        return "Every row is scored as given."
                + (unchecked.size() == scored.size()
                        ? ""
                        : " Training files are known by their checksums; whether other files repeat training rows was not checked.")
                + (unchecked.isEmpty()
                        ? ""
                        : " There is no record of the training files of " + String.join(", ", unchecked)
                                + ", so whether these are training rows was not checked.");
    }

    private static Map<String, Integer> renamed(Map<String, Integer> sizes, UnaryOperator<String> name) {
        return sizes.entrySet().stream()
                .collect(Collectors.toMap(
                        size -> name.apply(size.getKey()), Map.Entry::getValue, Integer::sum, TreeMap::new));
    }
}
