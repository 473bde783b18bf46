package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Parallel;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.device.GpuLibrary;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.search.Shard;

/** A single study as real jobs. */
class SlurmTest extends PrivateSlurm {
    @TempDir
    Path folder;

    private List<Object> study;
    private ResultsFolder out;

    @BeforeEach
    void describeStudy() throws IOException {
        out = new ResultsFolder(folder.resolve("it's a \"study\" of 100%a $HOME"));
        study = List.of(
                "--data",
                Tables.flows(folder.resolve("my flows.csv"), 1500, 1),
                "--models",
                "rf,xgboost",
                "--search",
                "grid",
                "--space",
                "rf.trees=5,10",
                "--space",
                "rf.min_leaf=1,20",
                "--space",
                "xgboost.max_depth=2,4",
                "--set",
                "xgboost.trees=10");
    }

    private Cli submit(Object... more) {
        return Cli.run(
                "submit", study, "--out", out.path(), "--mem", "1G", "--time", 5, "--device", "cpu", List.of(more));
    }

    @Test
    void aCancelledTaskIsMadeUpForBySubmittingAgain() throws Exception {
        assertThat(submit("--dry-run").succeeded().out())
                .contains("--array=0-3", "--mem=1G")
                .doesNotContain("--gres");
        assertThat(out.path()).doesNotExist();
        submit("--sbatch", "--hold").succeeded();
        Submission first = Submission.latest(out).orElseThrow();
        submit().refused("still working", "scancel");
        assertThat(status()).contains("JobHeldUser");

        slurm("scontrol", "release", first.ids().get(0));
        await(() -> !Slurm.tasks(first).get(first.ids().get(0) + "_0").isLive());
        assertThat(status()).containsPattern("prepare +1 ");
        // While the folder is locked a task waits in Java, so it is certain to be running when it is cancelled.
        FolderLock lock = FolderLock.take(out, Shard.ALL);
        try (lock) {
            slurm("scontrol", "release", String.join(",", first.ids().subList(1, 4)));
            await(() ->
                    first.files(out).folder().resolve("search-0.log").toFile().length() > 0);
            slurm("scancel", first.ids().get(1) + "_0");
            await(() -> !Slurm.tasks(first).get(first.ids().get(1) + "_0").isLive());
        }
        await(() -> !Slurm.isBusyWith(first));

        assertThat(status())
                .containsPattern("search +3 +0 +0 +1 +0")
                .containsPattern("fit +1 +0 +0 +1 +0")
                .contains(
                        "Failed: search of rf on repeat 1 of my flows, part 1/2: task cancelled",
                        "it needs the search of rf");
        assertThat(submit("--wait").succeeded().out()).contains("xgboost");
        assertThat(Submission.latest(out).orElseThrow().jobs())
                .extracting(job -> job.tasks().toString())
                .containsExactly(
                        "[[search of rf on repeat 1 of my flows, part 1/2]]",
                        "[[fit of rf on repeat 1 of my flows]]",
                        "[[report]]");

        Path local = folder.resolve("local");
        Cli.run("run", study, "--threads", 1, "--device", "cpu", "--out", local).succeeded();
        assertThat(Tables.scores(out.path())).isEqualTo(Tables.scores(local));
        for (String file : List.of("search/rf.csv", "search/xgboost.csv", "per-class.csv")) {
            assertThat(out.path().resolve(file)).hasSameTextualContentAs(local.resolve(file));
        }
        assertThat(submit().succeeded().err()).contains("Nothing is missing");
    }

    @Test
    void aFaultInTheDataStopsTheLaterJobsAndIsExplained() throws IOException {
        Cli.run("run", study, "--threads", 1, "--out", out.path()).succeeded();
        Map<Path, String> before = Tables.contents(out.path());
        submit("--partition", "absent", "--overwrite").refused("sbatch failed", "partition");
        assertThat(Tables.contents(out.path())).isEqualTo(before);

        Cli failed = submit("--label", "absent", "--overwrite", "--wait");

        failed.refused("absent");
        assertThat(failed.out()).contains("Failed: reading my flows", "before it started");
        assertThat(Tables.contents(out.path())).containsAllEntriesOf(before);
    }

    @Test
    void theShellsSlurmVariablesNeitherHideTasksNorSizeThem() throws Exception {
        Map<String, String> shell = Map.of(
                "SBATCH_WAIT",
                "1",
                "SQUEUE_PARTITION",
                "other",
                "SLURM_MEM_PER_NODE",
                "64000",
                "SBATCH_GRES",
                "lscratch:7",
                "SLUICE_SCRATCH",
                folder.resolve("it's scratch").toString());
        List<String> options = List.of(
                "--device=cpu",
                "--sbatch=--hold",
                "--sbatch=--mem-per-cpu=400",
                "--sbatch",
                "--gres",
                "gpu:1",
                "--sbatch=--export=NONE");
        assertThat(inShell(shell, "submit", study, "--out", out.path(), options))
                .contains("Submitted report");
        Submission submission = Submission.latest(out).orElseThrow();
        assertThat(inShell(shell, "status", out.path())).contains("JobHeldUser");
        assertThat(queued(submission.ids().get(0), "%b")).contains("lscratch:7", "gpu:1");
        assertThat(submission.files(out).folder().resolve("prepare.sh"))
                .content()
                .contains("export SLUICE_SCRATCH=" + Shell.quoted(shell.get("SLUICE_SCRATCH")));

        slurm("scontrol", "release", submission.ids().get(0));
        await(() -> !Slurm.tasks(submission).get(submission.ids().get(0) + "_0").isLive());
        Slurm.cancel(submission.ids().subList(1, 4));
        assertThat(submission.files(out).folder().resolve("prepare-0.log"))
                .content()
                .containsPattern(" \\d{3} MB of heap");
    }

    @Test
    void onlyUnitsThatUseAGpuNeedItsNode() throws Exception {
        Study mixed = new Study();
        mixed.data = List.of(folder.resolve("my flows.csv").toString());
        mixed.models = List.of("xgboost", "cart");
        mixed.set = Map.of("xgboost.trees", "5");
        Submitter submitter = new Submitter(
                StudyPlan.of(mixed),
                List.of(),
                Execution.into(out.path()),
                new SubmitOptions(
                        DeviceChoice.AUTO, 2, List.of("--gres=lscratch:50", "--cpus-per-task=1"), List.of(), List.of()),
                Set.of(GpuLibrary.values()));
        submitter.submit();
        submitter.await();

        Submission submission = Submission.latest(out).orElseThrow();
        assertThat(submission.jobs()).extracting(Job::name).containsExactly("prepare", "fit-gpu", "fit", "report");
        assertThat(submission.ids())
                .extracting(id -> queued(id, "%N %b").replaceAll("gres[:/]", ""))
                .containsExactly(
                        "plain lscratch:50", "carded lscratch:50,gpu:1", "plain lscratch:50", "plain lscratch:50");
        assertThat(submission.files(out).folder().resolve("fit-gpu-0.log"))
                .content()
                .containsPattern("Node carded, GPUs \\d")
                .contains("fit of xgboost");
        // No card is there, so the task falls back to the CPU.
        Parallel.withThreads(1, () -> StudyRunner.run(mixed, folder.resolve("local")));
        assertThat(Tables.scores(out.path())).isEqualTo(Tables.scores(folder.resolve("local")));
    }

    private static String inShell(Map<String, String> variables, Object... arguments) throws IOException {
        ProcessBuilder sluice = Cli.java(Sluice.class.getName(), List.of(), arguments);
        sluice.environment().putAll(variables);
        return new String(sluice.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private String status() {
        return Cli.run("status", out.path()).succeeded().out();
    }
}
