package org.sluice.experiments.study;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.detect.Detector;
import org.sluice.core.device.Placement;
import org.sluice.experiments.run.FullFit;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;

/** What {@code sluice train} does: one model of a study, fitted on all the rows of its data. */
public final class StudyTrainer {
    /** The keys of a study that only say how models are scored. */
    public static final List<String> SCORING_KEYS = List.of(
            "test",
            "cross_datasets",
            "test_share",
            "train_share",
            "cross_validate",
            "repeats",
            "rank_by",
            "analyses",
            "refits",
            "no_time_order",
            "save_predictions");

    private final StudySpec spec;
    private final Entrant entrant;
    private final DatasetSpec dataset;
    private final boolean asksForSearch;

    /**
     * Checks the study, and reads no data.
     *
     * @param study the data, models and settings
     * @param model the model to fit; null if the study has only one
     * @param dataset the dataset to fit on; null if the study has only one
     */
    public StudyTrainer(Study study, @Nullable String model, @Nullable String dataset) {
        spec = study.check();
        entrant = spec.entrant(chosen("model", model, spec.settings().models(), "--models"));
        this.dataset =
                spec.rows().dataset(chosen("dataset", dataset, spec.settings().datasets(), "--dataset"));
        asksForSearch = study.search != null;
    }

    /**
     * Fits a study's only model on the CPU. Notes, such as of rows that were capped, go to standard error.
     *
     * @param study a study of one model and one dataset
     * @return the detector, fitted on all the rows
     */
    public static Detector fit(Study study) {
        return new StudyTrainer(study, null, null).fit(Placement.CPU, System.err::println);
    }

    /**
     * Reads the data, searches if the study asks for it, and fits the model.
     *
     * @param placement gives each fit a device, as {@code Placement.CPU} does
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return the detector, fitted on all the rows
     */
    public Detector fit(Placement placement, Monitor monitor) {
        if (!dataset.test().isEmpty()) {
            monitor.note("The study's test files are not trained on. To learn from them too, name them after --data.");
        }
        if (spec.rows().trainShare() < 1 || spec.rows().crossesDatasets()) {
            monitor.note("The study's models had only some of the rows or columns. This one gets them all.");
        }
        if (asksForSearch && entrant.search().isEmpty()) {
            monitor.note(StudyRunner.nothingToSearch(entrant));
        }
        return new FullFit(spec, entrant, placement, monitor).on(dataset);
    }

    /** {@return every file and folder that the study names} */
    public List<Path> inputs() {
        return spec.inputs();
    }

    /** The one that is asked for, or the only one. */
    static String chosen(String kind, @Nullable String asked, List<String> names, String option) {
        if (asked == null && names.size() > 1) {
            throw new InputException("train takes one " + kind + ", and there are " + names.size() + ": "
                    + String.join(", ", names) + ". Name one with " + option + ".");
        }
        return names.stream()
                .filter(name -> asked == null || name.equalsIgnoreCase(asked.strip()))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(kind, String.valueOf(asked), names));
    }
}
