package org.sluice.experiments.papers;

import java.util.List;
import java.util.Map;
import org.sluice.core.Monitor;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;

/** Baig, Awais and El-Alfy (2017) on UNSW-NB15: small training samples, against a network of 20 sigmoid neurons. */
@Command(
        name = "canid-unsw-nb15",
        description = "CANID on UNSW-NB15: 2%%, 5%% and 30%% for training, against a 20-neuron sigmoid network.",
        footer = "  sluice paper canid-unsw-nb15 --data UNSW_NB15_training-set.csv UNSW_NB15_testing-set.csv")
public final class CanidUnswNb15 extends Paper {
    private static final Map<String, Double> PUBLISHED =
            Map.of(CanidTables.ACCURACY, 86.40, CanidTables.PRECISION, 53.19, CanidTables.RECALL, 60.71);

    /**
     * Runs or submits the experiment, and ends the process.
     *
     * @param args as for {@link Sluice#launch}
     */
    public static void main(String[] args) {
        Sluice.launch(CanidUnswNb15.class, args);
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.models = List.of("canid", "canid_accuracy=canid", "cascade", "ann=mlp");
        CanidTables.setModels(study);
        study.set.put("ann.hidden", "20");
        study.set.put("ann.activation", "sigmoid");
        study.set.put("ann.class_weight_power", "0");
        study.set.put("ann.benign_weight", "1");
        study.trainShare = 0.02;
        study.repeats = 5;
        return study;
    }

    @Override
    protected void arrange(Study study, Monitor monitor) {
        OfficialSplit.arrange(study, monitor);
    }

    @Override
    protected List<Side> sides(Study study) {
        return List.of(
                new Side("train-5-percent", side -> side.trainShare = 0.05),
                new Side("train-30-percent", side -> side.trainShare = 0.30),
                CanidTables.duplicatesTheOtherWay(study));
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        return List.of(
                CanidTables.classes(main),
                CanidTables.benignAgainstAttack(main),
                CanidTables.besideThePaper("UNSW-NB15", PUBLISHED, main, sides));
    }
}
