package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.device.Placement;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.device.GpuLibrary;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.search.Shard;

/** Planning, scripts and tasks, without Slurm. */
class SubmissionTest {
    @TempDir
    Path folder;

    private final Study study = new Study();
    private ResultsFolder results;
    private Execution.Replacing replacing = Execution.Replacing.NOTHING;

    @BeforeEach
    void describeStudy() throws IOException {
        results = new ResultsFolder(folder.resolve("it's \"100%\" $HOME `here`"));
        study.data = List.of(Tables.flows(folder.resolve("flows.csv"), 600, 1).toString());
        study.models = List.of("xgboost", "cart", "mlp");
        study.search = "grid";
        study.set = Map.of("mlp.epochs", "2");
        study.space =
                Map.of("xgboost.trees", "2,4", "xgboost.max_depth", "2,3", "cart.min_leaf", "1,9", "mlp.hidden", "4");
    }

    private static SubmitOptions options(int tasks, String... gpuModels) {
        return new SubmitOptions(
                DeviceChoice.AUTO,
                tasks,
                List.of("--mem 2G", "--comment=a b"),
                List.of("--partition=gpu"),
                List.of(gpuModels));
    }

    private Submission plan(SubmitOptions options, int arrayLimit, GpuLibrary... installed) {
        Execution execution =
                new Execution(Optional.of(results.path()), replacing, Shard.ALL, Placement.CPU, Monitor.SILENT);
        return new Submitter(StudyPlan.of(study), List.of(), execution, options, Set.of(installed))
                .submission(arrayLimit);
    }

    private static List<Unit> units(Submission submission, String job) {
        return submission.jobs().stream()
                .filter(candidate -> candidate.name().equals(job))
                .flatMap(Job::steps)
                .map(Step::unit)
                .toList();
    }

    private Submission recorded(Submission submission) {

        submission.record(results);
        return submission;
    }

    private boolean runJob(Submission submission, int job) {
        return IntStream.range(0, submission.jobs().get(job).tasks().size())
                .mapToObj(task -> ArrayTask.run(
                        results.path(), submission.name(), job, task, command -> StudyPlan.of(study), Monitor.SILENT))
                .reduce(true, Boolean::logicalAnd);
    }

    @Test
    void aCutoffGetsTheRealTimesFromStagedRows() throws IOException {
        Tables.timedFlows(folder.resolve("flows.csv"), 600, 1);
        study.split = "cutoff:2024-03-01 07:00";
        assertTasksScoreAsALocalRun();
        assertThat(Tables.read(results.file("tables/over-time.csv")).get(0))
                .containsEntry("from", "2024-03-01 07:00:00");
    }

    @Test
    void datasetsAreCrossedFromStagedRows() throws IOException {
        study.data = List.of(
                study.data.get(0),
                Tables.flows(folder.resolve("other.csv"), 400, 2).toString());
        study.crossDatasets = true;
        assertTasksScoreAsALocalRun();
        assertThat(Tables.scores(results.path())).hasSize(4);
        assertThat(plan(options(4), 1001).jobs()).isEmpty();

        Tables.flows(folder.resolve("other.csv"), 500, 3);
        replacing = Execution.Replacing.CHANGED;
        assertThat(units(plan(options(4), 1001), "fit"))
                .extracting(Unit::dataset)
                .containsExactly("flows", "other");
    }

    private void assertTasksScoreAsALocalRun() throws IOException {
        study.models = List.of("cart");
        study.set = Map.of();
        study.space = Map.of("cart.min_leaf", "1,9");
        Submission submission = recorded(plan(options(4), 1001));
        assertThat(IntStream.range(0, submission.jobs().size())).allMatch(job -> runJob(submission, job));
        StudyRunner.run(study, folder.resolve("local"));
        assertThat(Tables.scores(results.path())).isEqualTo(Tables.scores(folder.resolve("local")));
    }

    @Test
    void onlyUnitsThatUseAGpuAskForOne() {
        SubmitOptions options = options(16, "xgboost");
        Submission submission = plan(options, 1001, GpuLibrary.values());
        List<String> ids = List.of("1", "2", "3", "4", "5");
        List<List<String>> commands = IntStream.range(0, 6)
                .mapToObj(job -> new JobScript(results, submission, job, options).command(ids))
                .toList();

        assertThat(submission.jobs())
                .extracting(Job::name)
                .containsExactly("prepare", "search-gpu", "search", "fit-gpu", "fit", "report");
        assertThat(units(submission, "fit-gpu")).extracting(Unit::model).containsExactly("xgboost");
        assertThat(commands)
                .extracting(command -> command.containsAll(List.of("--gres=gpu:1", "--partition=gpu")))
                .containsExactly(false, true, false, true, false, false);
        assertThat(commands.get(2))
                .containsSequence("--mem", "2G", "--comment=a b")
                .contains("--dependency=afterok:1");
        assertThat(commands.get(4)).contains("--dependency=afterok:1,afterany:2,afterany:3");
        assertThat(units(plan(options(16), 1001, GpuLibrary.values()), "fit-gpu"))
                .extracting(Unit::model)
                .containsExactly("xgboost", "mlp");
        assertThat(plan(options(16), 1001).jobs()).noneMatch(Job::usesGpu);
    }

    @Test
    void aGridSplitsIntoAtMostItsFitsAndAGeneticSearchDoesNot() {
        assertThat(units(plan(options(1000), 1001), "search"))
                .filteredOn(unit -> unit.model().equals("xgboost"))
                .hasSize(2 * 3);

        study.search = "genetic";
        assertThat(units(plan(options(1000), 1001), "search")).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 50})
    void arraysRespectTheLimitAndHoldEveryUnitOnce(int limit) {
        study.repeats = 5;
        Submission submission = plan(options(1000), limit);

        assertThat(submission.jobs())
                .allMatch(job ->
                        job.tasks().size() <= limit && job.tasks().stream().noneMatch(List::isEmpty));
        assertThat(units(submission, "fit")).hasSize(15).doesNotHaveDuplicates();
        assertThat(units(submission, "search"))
                .containsExactlyElementsOf(units(submission, "fit").stream()
                        .flatMap(fit -> fit.searchParts(study.check()))
                        .toList());
    }

    @Test
    void tasksNeedOnlyTheBinaryRowsAndGiveTheLocalScores() throws IOException {
        study.test = List.of(Tables.flows(folder.resolve("test.csv"), 300, 2).toString());
        StudyRunner.run(study, folder.resolve("local"));
        Submission submission = recorded(plan(options(7), 1001));

        assertThat(runJob(submission, 0)).isTrue();
        Files.move(folder.resolve("flows.csv"), folder.resolve("away.csv"));
        assertThat(runJob(submission, 2)).as("fits before their searches").isFalse();
        IntStream.of(1, 2, 3).forEach(job -> assertThat(runJob(submission, job)).isTrue());
        Files.move(folder.resolve("away.csv"), folder.resolve("flows.csv"));

        assertThat(Tables.scores(results.path())).isEqualTo(Tables.scores(folder.resolve("local")));
        assertThat(plan(options(3), 1001).jobs()).isEmpty();
        assertThat(Cli.run("status", results.path()).succeeded().out()).contains("The study is finished.");
    }

    private void runAll(Submission submission) {
        IntStream.range(0, submission.jobs().size()).forEach(job -> runJob(submission, job));
    }

    @Test
    void aSubmittedStudyGrowsAndReplacesAsALocalOneDoes() throws IOException {
        study.models = List.of("cart");
        study.set = Map.of();
        study.space = Map.of("cart.min_leaf", "1,9");
        runAll(recorded(plan(options(2), 1001)));
        study.models = List.of("cart", "knn");
        study.repeats = 2;
        Submission grown = recorded(plan(options(2), 1001));
        assertThat(units(grown, "fit"))
                .extracting(unit -> unit.model() + unit.repeat())
                .containsExactly("knn1", "cart2", "knn2");
        runAll(grown);

        study.space = Map.of("cart.min_leaf", "2,7");
        assertThatThrownBy(() -> plan(options(2), 1001)).hasMessageContaining("cart.min_leaf");
        replacing = Execution.Replacing.CHANGED;
        Submission changed = recorded(plan(options(2), 1001));
        assertThat(units(changed, "fit")).extracting(Unit::model).containsExactly("cart", "cart");
        // An unfinished study's status asks the queue.
        Assumptions.assumingThat(
                System.getenv(PrivateSlurm.VARIABLE) != null,
                () -> assertThat(new Status(results.path()).isFinished()).isFalse());
        runAll(changed);

        StudyRunner.run(study, folder.resolve("local"));
        assertThat(Tables.scores(results.path())).isEqualTo(Tables.scores(folder.resolve("local")));
        assertThat(new Status(results.path()).isFinished()).isTrue();

        replacing = Execution.Replacing.ALL;
        study.repeats = 1;
        runAll(recorded(plan(options(2), 1001)));
        assertThat(Tables.scores(results.path())).hasSize(2);
        assertThat(results.file("journal/datasets/flows/repeat-2")).doesNotExist();
    }

    @Test
    void changedFlowFilesAreReadAgainAndRefused() throws IOException {
        runAll(recorded(plan(options(2), 1001)));
        assertThat(units(plan(options(2), 1001), "prepare")).isEmpty();

        Tables.flows(folder.resolve("flows.csv"), 700, 1);
        Submission again = recorded(plan(options(2), 1001));

        assertThat(runJob(again, 0)).isFalse();
        assertThat(again.files(results)
                        .find(Submission.failureOf(again.jobs().get(0), 0, 0), Failure.class)
                        .orElseThrow()
                        .message())
                .contains("have changed");
    }

    @Test
    void aStudyThatRunFinishedIsFinishedWithoutItsRowsUnlessItsDataHasChanged() throws IOException {
        study.models = List.of("cart");
        study.set = Map.of();
        study.space = Map.of("cart.min_leaf", "1,9");
        recorded(plan(options(2), 1001)).withIds(List.of("1", "2", "3", "4")).record(results);
        StudyRunner.run(study, results.path());
        assertThat(new Status(results.path()).isFinished()).isTrue();

        Tables.flows(folder.resolve("flows.csv"), 700, 1);
        runJob(recorded(plan(options(2), 1001).withIds(List.of("5", "6"))), 0);
        assertThat(new Status(results.path()).lines())
                .filteredOn(line -> line.state() != Status.State.DONE)
                .singleElement()
                .satisfies(line -> assertThat(line.why()).contains("have changed"));
    }

    @ParameterizedTest
    @CsvSource({"SLURM_MEM_PER_CPU, 400", "SLURM_MEM_PER_GPU, 600"})
    void aScriptSizesJavaFromTheAllocation(String memory, String megabytes) throws Exception {
        Submission submission = recorded(plan(options(2), 1001));
        JobScript script = new JobScript(results, submission, 0, options(2));
        script.write();
        ProcessBuilder task = new ProcessBuilder("bash", script.file().toString()).redirectErrorStream(true);
        task.environment().keySet().removeIf(name -> name.startsWith("SLURM_"));
        task.environment()
                .putAll(Map.of(
                        "SLURM_ARRAY_TASK_ID",
                        "0",
                        "SLURM_CPUS_PER_TASK",
                        "3",
                        "SLURM_GPUS_ON_NODE",
                        "2",
                        memory,
                        megabytes,
                        "SLUICE_JAVA_OPTS",
                        "-XX:+UseG1GC"));

        String log = new String(task.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(log).contains("on 3 threads and 900 MB of heap");
        assertThat(units(plan(options(2), 1001), "prepare")).as(log).isEmpty();
    }

    @Test
    void aSubmissionOfTheFirstReleaseIsRead() throws IOException {
        String json = """
                {"name": "a", "study": %s, "most_tasks": 16, "ids": ["7"], "jobs": [{"phase": "FIT", "device": "CPU",
                 "tasks": [[{"phase": "FIT", "dataset": "flows", "repeat": 2, "model": "cart", "part": %s}]]}]}
                """.formatted(study.check().settings().json(), Json.MAPPER.writeValueAsString(Shard.ALL));

        assertThat(Json.MAPPER.readValue(json, Submission.class).steps())
                .containsExactly(new Step(StudyPlan.MAIN, new Unit(Phase.FIT, "flows", 2, "cart", Shard.ALL)));
    }

    @Test
    void refusesWhatCannotBeSubmitted() {
        Cli.run("submit", "--sbatch", "--array=1-9").refused("--array=1-9");
        Cli.run("submit", "--sbatch", "-Mother").refused("-Mother");
        Cli.run("submit", "--sbatch", "--quiet").refused("--quiet");
        Cli.run("submit", "--sbatch=account").refused("no option of sbatch");
        Cli.run("submit", "--sbatch").refused("take an option");
        Cli.run("submit", "--shard", "1/2").refused("--tasks");
        Cli.run("submit", "--gpu-models", "xgbost").refused("xgboost");
        Cli.run("submit", "--data", folder.resolve("absent.csv")).refused("absent.csv");
        Cli.run("submit", "--out", folder.resolve("a\\b")).refused("backslash");
        Cli.run("submit", "--wait", "paper", "canid-kdd99").refused("after the experiment's name");
        Cli.run("submit", "--out", "paper", "--shard", "1/2").refused("--tasks");
        Cli.run("submit", "paper").refused("subcommand");
        Cli.run("submit", "paper", "org.example.Absent").refused("org.example.Absent");
        Cli.run("submit", "paper", "canid-kdd99", "--data", folder.resolve("absent.csv"))
                .refused("absent.csv");
        Cli.run("status", folder).refused("holds no study");
    }
}
