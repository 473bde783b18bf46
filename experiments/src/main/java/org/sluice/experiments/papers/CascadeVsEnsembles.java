package org.sluice.experiments.papers;

import java.util.List;
import java.util.Map;
import org.sluice.core.Monitor;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.report.ScoreTables;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;

/** All nine models over several datasets, each with the same number of search candidates, compared by mean rank. */
@Command(
        name = "cascade-vs-ensembles",
        description =
                "All nine models with equal search budgets, and their mean ranks. Each file or folder of --data is a dataset.",
        footer =
                "  sluice paper cascade-vs-ensembles --data kddcup.data_10_percent.gz UNSW_NB15_testing-set.csv MachineLearningCVE/")
public final class CascadeVsEnsembles extends Paper {
    /**
     * Runs or submits the experiment, and ends the process.
     *
     * @param args as for {@link Sluice#launch}
     */
    public static void main(String[] args) {
        Sluice.launch(CascadeVsEnsembles.class, args);
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.models = List.of("cascade", "canid", "xgboost", "rf", "adaboost", "cart", "knn", "qda", "mlp");
        study.search = "random";
        study.trials = 4;
        study.repeats = 5;
        return study;
    }

    @Override
    protected void arrange(Study study, Monitor monitor) {
        separateDatasets(study, monitor);
        monitor.note(
                "Each model gets at most " + study.trials + " candidates on " + study.folds + " folds, in each of "
                        + study.repeats
                        + " repeats. On large data that takes hours: --repeats, --trials and --budget shorten it, and a stopped run resumes.");
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        return List.of(ScoreTables.meanRanks(main));
    }
}
