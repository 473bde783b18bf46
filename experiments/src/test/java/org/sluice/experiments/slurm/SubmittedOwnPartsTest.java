package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.experiments.Cli;
import org.sluice.experiments.OwnFiles;
import org.sluice.experiments.Tables;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.spec.PluginFile;
import org.sluice.experiments.store.ResultsFolder;

/** What a user brings, as real jobs. Each command runs in a process of its own, with relative paths. */
class SubmittedOwnPartsTest extends PrivateSlurm {
    @TempDir
    Path folder;

    @Test
    void aMainClassWithJavaObjectsOutlivesANodeThatDiesInMidSearch() throws Exception {
        ResultsFolder out = new ResultsFolder(folder.resolve("out"));
        String main = OwnPartsExperiment.class.getName();
        run(Cli.java(
                main,
                List.of(),
                "submit",
                "--records",
                "made/records.csv",
                "--out",
                "out",
                "--tasks",
                1,
                "--threads",
                1,
                "--sbatch=--hold"));
        assertThat(folder.resolve("made")).as("the login node writes no data").doesNotExist();
        Submission submission = Submission.latest(out).orElseThrow();
        slurm("scontrol", "release", String.join(",", submission.ids()));
        Path stalled = folder.resolve(OwnPartsExperiment.STALLED);
        await(() -> Files.exists(stalled) || !Slurm.isBusyWith(submission));
        assertThat(status()).containsPattern("search +1 +1 +4 +0 +0");
        String search = submission.ids().get(1) + "_0";
        assertThat(queued(search, "%N")).isEqualTo("plain");

        killNode("plain", Long.parseLong(Files.readString(stalled)));
        try {
            // Slurm would itself wait five minutes for the node, and two more before it starts the task again.
            slurm("scontrol", "update", "NodeName=plain", "State=DOWN", "Reason=killed");
            await(() -> queued(search, "%T").equals("PENDING"));
            slurm("scontrol", "update", "JobId=" + search, "StartTime=now");
            Cli.run(
                            "paper",
                            main,
                            "--threads",
                            1,
                            "--records",
                            folder.resolve("made/records.csv"),
                            "--out",
                            folder.resolve("local"))
                    .succeeded();
            await(() -> !Slurm.isBusyWith(submission));
        } finally {
            reviveNode("plain");
        }

        assertThat(status()).contains("is finished");
        assertThat(submission.files(out).folder().resolve("search-0.log"))
                .content()
                .containsSubsequence("Node plain", "search of stalling", "Node carded", "(half)");
        assertThat(Tables.read(out.file("tables/halved.csv")))
                .extracting(row -> row.get("model"))
                .containsExactly("cart", "stalling", "wide");
        assertThat(Tables.scores(out.path())).allSatisfy(row -> assertThat(row).containsEntry("case", "late"));
        assertSameResults(out.path(), folder.resolve("local"));
    }

    @Test
    void jsonFilesAndAPluginJarReachTheTasks() throws Exception {
        OwnFiles own = new OwnFiles(folder);
        Tables.flows(folder.resolve("flows.csv"), 400, 1);
        own.jar("Always", "Always", 1);
        List<Object> study = List.of(
                List.of("--data", "flows.csv", "--models", "mine=dl4j,found=dl4j,always", "--trials", 2, "--folds", 2),
                List.of("--set", "mine.network=" + own.network(8).getFileName(), "--set", "mine.epochs=3"),
                List.of("--set", "found.space=" + own.space().getFileName(), "--set", "found.epochs=3"),
                List.of("--transform", own.process().getFileName(), "--threads", 1));

        run(withPlugin("submit", study, "--out", "out", "--tasks", 1));
        run(withPlugin("run", study, "--out", "local"));
        Submission submission =
                Submission.latest(new ResultsFolder(folder.resolve("out"))).orElseThrow();
        await(() -> !Slurm.isBusyWith(submission));

        assertThat(status()).as("without the plug-in").contains("is finished");
        assertThat(Tables.scores(folder.resolve("out"))).hasSize(3);
        assertSameResults(folder.resolve("out"), folder.resolve("local"));
    }

    private static ProcessBuilder withPlugin(Object... arguments) {
        ProcessBuilder java =
                Cli.java(Sluice.class.getName(), List.of("-D" + PluginFile.PROPERTY + "=Always.jar"), arguments);
        int classPath = java.command().indexOf("-cp") + 1;
        java.command().set(classPath, java.command().get(classPath) + File.pathSeparator + "Always.jar");
        return java;
    }

    private void run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.directory(folder.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private String status() {
        return Cli.run("status", folder.resolve("out")).succeeded().out();
    }

    /** As a power cut would: the daemon, the task's supervisor and the task all end without a word. */
    private static void killNode(String node, long task) throws IOException {
        ProcessHandle supervisor = Stream.iterate(
                        ProcessHandle.of(task).orElseThrow(),
                        process -> process.parent().orElseThrow())
                .filter(process -> Uncheck.get(() -> Files.readString(Path.of("/proc/" + process.pid() + "/comm")))
                        .strip()
                        .equals("slurmstepd"))
                .findFirst()
                .orElseThrow();
        ProcessHandle daemon = ProcessHandle.of(Long.parseLong(
                        Files.readString(ofCluster(node + ".pid")).strip()))
                .orElseThrow();
        Stream.concat(Stream.of(daemon, supervisor), supervisor.descendants())
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    private static void reviveNode(String node) throws IOException, InterruptedException {
        Files.writeString(ofCluster(node + ".power"), "on\n");
        slurm("scontrol", "update", "NodeName=" + node, "State=RESUME");
        await(() ->
                slurm("sinfo", "--noheader", "--nodes=" + node, "--format=%T").matches("idle|mixed|allocated"));
    }

    private static Path ofCluster(String file) {
        return Path.of(System.getenv(VARIABLE), file);
    }
}
