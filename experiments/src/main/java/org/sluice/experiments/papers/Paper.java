package org.sluice.experiments.papers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.experiments.cli.Experiment;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.cli.StudyArguments;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.study.DatasetList;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * An experiment: a main study that {@code run}'s options can change, its side comparisons, and its own tables. Only {@link
 * #protocol()} must be written. With {@link Sluice#launch} as its {@code main}, it runs here or on Slurm.
 *
 * <p>On Slurm, the login node and every task call {@link #protocol()}, {@link #arrange} and {@link #sides}. That is how Java
 * objects reach the tasks, so those methods must be quick, read no large file, and give the same studies each time.
 */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 110,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n")
public abstract class Paper implements Experiment {
    @Mixin
    StudyArguments arguments = new StudyArguments();

    @Spec
    @Nullable
    CommandSpec spec;

    /**
     * Describes the main study, before the user's options change it.
     *
     * @return a new study on each call
     */
    protected abstract Study protocol();

    /**
     * Looks at the main study once the options are in: arranges its files, and says what the user should know.
     *
     * @param study the study, which this may change
     * @param monitor takes notes for the user
     */
    protected void arrange(Study study, Monitor monitor) {}

    /**
     * Lists the comparisons beside the main study.
     *
     * @param study the main study, once it is arranged
     * @return the sides, each with a folder of its own; by default none
     */
    protected List<Side> sides(Study study) {
        return List.of();
    }

    /**
     * Makes the experiment's own tables, for the terminal, the report and {@code tables/}.
     *
     * @param main the main study's results
     * @param sides the results of each side that was not left out, by folder
     * @return the tables; by default none
     */
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        return List.of();
    }

    /**
     * Lists the data files that this experiment writes itself, as from a DataVec {@code RecordReader}. One that does not
     * exist is written before any data is read: on Slurm, by the {@code prepare} job.
     *
     * @return by each file's path, what writes its content to the path that it is given; by default none
     */
    protected Map<Path, Consumer<Path>> madeFiles() {
        return Map.of();
    }

    /**
     * Makes each file or folder of {@code --data} a dataset of its own, unless there is only one or {@code --test} is given.
     *
     * @param study the study to change
     * @param monitor is told of the change
     */
    protected static void separateDatasets(Study study, Monitor monitor) {
        if (study.data.size() > 1 && study.test.isEmpty()) {
            study.datasets = DatasetList.onePerPath(study);
            study.data = List.of();
            monitor.note(
                    "Each of the " + study.datasets.size() + " files or folders of --data is a dataset of its own.");
        }
    }

    @Override
    public final StudyArguments arguments() {
        return arguments;
    }

    @Override
    public final StudyPlan plan(Monitor monitor) {
        return paperPlan(monitor);
    }

    @Override
    public final void run() {
        Execution execution = arguments.execution();
        arguments.threads.run(() -> paperPlan(execution.monitor()).runHere(execution, arguments.out()));
    }

    private PaperPlan paperPlan(Monitor monitor) {
        CommandSpec own = Objects.requireNonNull(spec).commandLine().getCommandSpec();
        List<String> command =
                new ArrayList<>(own.root().commandLine().getParseResult().originalArgs());
        // A parser of its own gets the options alone.
        command.addAll(0, own.parent() == null ? List.of("paper", getClass().getName()) : List.of());
        return new PaperPlan(this, own.name(), command, monitor);
    }

    Study study(Monitor monitor) {
        Study study = arguments.applyTo(protocol());
        arrange(study, monitor);
        return study;
    }
}
