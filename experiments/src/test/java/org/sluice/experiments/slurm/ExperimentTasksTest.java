package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Monitor;
import org.sluice.core.device.Placement;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.cli.Experiment;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.search.Shard;
import picocli.CommandLine;

/** An experiment's planning and tasks, without Slurm. */
class ExperimentTasksTest {
    @TempDir
    Path folder;

    private ResultsFolder out;
    private Path data;
    private Execution.Replacing replacing = Execution.Replacing.NOTHING;

    @BeforeEach
    void writeFlows() throws IOException {
        out = new ResultsFolder(folder.resolve("out"));
        data = Tables.flows(folder.resolve("flows.csv"), 600, 1);
    }

    private List<String> command(String depth) {
        return List.of(
                "paper",
                "beyond-the-benchmark",
                "--data",
                data.toString(),
                "--models",
                "cart",
                "--set",
                "cart.max_depth=" + depth);
    }

    private static StudyPlan planOf(List<String> command) {
        String[] args = command.toArray(String[]::new);
        List<CommandLine> commands = Sluice.parser(args).parseArgs(args).asCommandLineList();
        return commands.get(2).<Experiment>getCommand().plan(Monitor.SILENT);
    }

    private Submission submit(String depth) {
        Submission submission = new Submitter(
                        planOf(command(depth)),
                        command(depth),
                        new Execution(Optional.of(out.path()), replacing, Shard.ALL, Placement.CPU, Monitor.SILENT),
                        new SubmitOptions(DeviceChoice.CPU, 4, List.of(), List.of(), List.of()),
                        Set.of())
                .submission(4);
        if (!submission.jobs().isEmpty()) {
            submission.record(out);
        }
        return submission;
    }

    private void run(Submission submission, Predicate<Step> chosen) {
        for (int job = 0; job < submission.jobs().size(); job++) {
            List<List<Step>> tasks = submission.jobs().get(job).tasks();
            for (int task = 0; task < tasks.size(); task++) {
                if (tasks.get(task).stream().allMatch(chosen)) {
                    ArrayTask.run(
                            out.path(), submission.name(), job, task, ExperimentTasksTest::planOf, Monitor.SILENT);
                }
            }
        }
    }

    private static List<String> steps(Submission submission) {
        return submission.jobs().stream()
                .flatMap(Job::steps)
                .map(Step::toString)
                .toList();
    }

    @Test
    void aLostSideHoldsBackOnlyTheTablesAndIsAllThatRunsAgain() throws IOException {
        String lost = "fit of cart on repeat 1 of flows (unseen-attack)";
        run(submit("3"), step -> !step.toString().equals(lost));
        assertThat(Tables.scores(out.path())).hasSize(1);
        assertThat(out.file("tables/beyond-accuracy.csv")).doesNotExist();

        Submission again = submit("3");
        assertThat(steps(again)).containsExactly(lost, "report");
        run(again, step -> true);

        assertThat(new Status(out.path()).isFinished()).isTrue();
        assertThat(submit("3").jobs()).isEmpty();
        Cli.run(command("3"), "--out", folder.resolve("local")).succeeded();
        PrivateSlurm.assertSameResults(out.path(), folder.resolve("local"));
    }

    @Test
    void replacingReachesTheSidesAndNewDataALeftOutOne() throws IOException {
        run(submit("3"), step -> true);
        assertThat(new Status(out.path()).leftOut()).singleElement().asString().contains("cutoff-flows");
        assertThatThrownBy(() -> submit("1")).hasMessageContaining("cart.max_depth");

        Tables.timedFlows(data, 600, 1);
        replacing = Execution.Replacing.CHANGED;
        run(submit("1"), step -> true);

        assertThat(new Status(out.path()).leftOut()).isEmpty();
        Cli.run(command("1"), "--out", folder.resolve("local")).succeeded();
        PrivateSlurm.assertSameResults(out.path(), folder.resolve("local"));

        Path own = Files.writeString(out.file("unseen-attack/notes.txt"), "mine");
        replacing = Execution.Replacing.ALL;
        run(submit("2"), step -> true);
        assertThat(new Status(out.path()).isFinished()).isTrue();
        assertThat(out.file("unseen-attack/resolved-study.yaml")).content().contains("cart.max_depth: \"2\"");
        assertThat(own).exists();
    }

    @Test
    void aTaskRefusesAnExperimentThatNowGivesAnotherStudy() {
        Submission submission = submit("3");

        assertThat(ArrayTask.run(out.path(), submission.name(), 0, 0, any -> planOf(command("4")), Monitor.SILENT))
                .isFalse();
        assertThat(submission
                        .files(out)
                        .find(Submission.failureOf(submission.jobs().get(0), 0, 0), Failure.class))
                .hasValueSatisfying(failure -> assertThat(failure.message()).contains("another study"));
        assertThat(out.study()).isEmpty();
    }
}
