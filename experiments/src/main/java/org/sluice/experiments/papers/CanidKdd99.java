package org.sluice.experiments.papers;

import java.util.List;
import java.util.Map;
import org.sluice.core.Monitor;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;

/** Baig, Awais and El-Alfy (2017) on KDD Cup 99: five times two-fold cross-validation, learning from 1% of a fold. */
@Command(
        name = "canid-kdd99",
        description = "CANID on KDD Cup 99: 5x2 cross-validation with 1%% of a fold for training.",
        footer = "  sluice paper canid-kdd99 --data kddcup.data_10_percent.gz")
public final class CanidKdd99 extends Paper {
    private static final Map<String, Double> PUBLISHED =
            Map.of(CanidTables.ACCURACY, 99.36, CanidTables.FALSE_POSITIVES, 3.77, CanidTables.FALSE_NEGATIVES, 1.26);

    /**
     * Runs or submits the experiment, and ends the process.
     *
     * @param args as for {@link Sluice#launch}
     */
    public static void main(String[] args) {
        Sluice.launch(CanidKdd99.class, args);
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.models = List.of("canid", "canid_accuracy=canid", "cascade");
        CanidTables.setModels(study);
        study.crossValidate = 2;
        study.repeats = 10;
        study.trainShare = 0.01;
        return study;
    }

    @Override
    protected void arrange(Study study, Monitor monitor) {
        monitor.note("The paper keeps duplicate rows, so the protocol runs both with and without them.");
    }

    @Override
    protected List<Side> sides(Study study) {
        return List.of(CanidTables.duplicatesTheOtherWay(study));
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        return List.of(
                CanidTables.folds(main),
                CanidTables.classes(main),
                CanidTables.benignAgainstAttack(main),
                CanidTables.besideThePaper("KDD99", PUBLISHED, main, sides));
    }
}
