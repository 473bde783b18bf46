package org.sluice.experiments.papers;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.report.ScoreTables;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;

/** Bulavas, Marcinkevičius and Rumiński (2021): seven learners on imbalanced flows, tuned for balanced accuracy. */
@Command(
        name = "imbalance-study",
        description =
                "Bulavas et al.: their recipe and grids, 30 repeats, and what the published protocol's leaks are worth.",
        footer = {
            "  sluice paper imbalance-study --data MachineLearningCVE/ --search random --trials 10 --repeats 3",
            "  sluice paper imbalance-study --data MachineLearningCVE/"
        })
public final class ImbalanceStudy extends Paper {
    private static final String WITHOUT_SMOTE = "without-smote";

    /**
     * Runs or submits the experiment, and ends the process.
     *
     * @param args as for {@link Sluice#launch}
     */
    public static void main(String[] args) {
        Sluice.launch(ImbalanceStudy.class, args);
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.models = List.of("adaboost", "cart", "xgboost", "knn", "mlp", "qda", "rf");
        study.recipe = "imbalance-study";
        study.search = "grid";
        study.spacePreset = "imbalance-study";
        study.repeats = 30;
        study.analyses = List.of("bias-variance");
        return study;
    }

    @Override
    protected void arrange(Study study, Monitor monitor) {
        if (study.trials == 0 && study.budget == null && "grid".equals(study.search) && study.space.isEmpty()) {
            monitor.note(
                    "The paper's whole grids (56,000 candidates for rf alone), searched in each of " + study.repeats
                            + " repeats of three protocols, can take days. For a first look add: --search random --trials 10 --repeats 3."
                            + " A stopped run resumes with the same command.");
        }
    }

    @Override
    protected List<Side> sides(Study study) {
        Side withoutSmote = new Side(WITHOUT_SMOTE, side -> {
            side.space.remove("prepare.oversample_to");
            side.set.put("prepare.oversample_to", "0");
        });
        return List.of(withoutSmote, LeakingProtocol.SIDE);
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        Comparison sound = comparison(main);
        return List.of(
                ScoreTables.rankings(sound),
                ImbalanceTables.smote(sound, comparison(sides.get(WITHOUT_SMOTE))),
                ImbalanceTables.leaks(sound, comparison(sides.get(LeakingProtocol.SIDE.folder()))));
    }

    private static Comparison comparison(@Nullable Results results) {
        return new Comparison(
                Objects.requireNonNull(results), results.datasets().getFirst());
    }
}
