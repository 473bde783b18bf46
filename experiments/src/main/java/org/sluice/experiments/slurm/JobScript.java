package org.sluice.experiments.slurm;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.spec.PluginFile;
import org.sluice.experiments.store.ResultsFolder;

/** A job's batch script, and the sbatch command that submits it. */
record JobScript(ResultsFolder folder, Submission submission, int index, SubmitOptions options) {
    private static final String LAUNCHER = "sluice";
    /** A task has this process's class path and plug-ins, runs Sluice's own main class, and records no classes. */
    private static final List<String> NOT_PASSED_ON =
            List.of("SLUICE_CLASSPATH", "SLUICE_PLUGINS", "SLUICE_MAIN", "SLUICE_CLASS_CACHE");

    /**
     * A task starts through a copy of the launcher, so that it never builds. The pipe keeps the job alive until the
     * launcher's filter has written its last line.
     */
    String text() {
        return String.format(
                Locale.ROOT,
                """
            #!/usr/bin/env bash
            set -euo pipefail
            echo "Node ${SLURMD_NODENAME:-$HOSTNAME}, GPUs ${CUDA_VISIBLE_DEVICES:-none}."
            cd %s || true
            %s
            cpus=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
            megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cpus + ${SLURM_MEM_PER_GPU:-0} * ${SLURM_GPUS_ON_NODE:-0}))}
            size=-XX:ActiveProcessorCount=$cpus
            # A quarter of the memory is left for native libraries.
            if ((megabytes > 0)); then size+=" -Xmx$((megabytes * 3 / 4))m"; fi
            export SLUICE_JAVA_OPTS="$size ${SLUICE_JAVA_OPTS:-}"
            "$BASH" %s task %s %s %d "$SLURM_ARRAY_TASK_ID" 2>&1 | cat
            """,
                Shell.quoted(Path.of("").toAbsolutePath().toString()),
                environment(),
                Shell.quoted(launcher().toString()),
                Shell.quoted(folder.path().toString()),
                submission.name(),
                index);
    }

    /** Written out, since a cluster may give its jobs none of the user's environment. */
    private static String environment() {
        Stream<String> usersOwn = new TreeMap<>(System.getenv())
                .entrySet().stream()
                        .filter(variable ->
                                variable.getKey().matches("SLUICE_\\w+") && !NOT_PASSED_ON.contains(variable.getKey()))
                        .map(variable -> "[[ ${" + variable.getKey() + "+set} ]] || "
                                + export(variable.getKey(), variable.getValue()));
        Stream<Path> classPath = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of);
        return Stream.concat(
                        usersOwn,
                        Stream.of(
                                "unset " + String.join(" ", NOT_PASSED_ON),
                                export("JAVA_HOME", System.getProperty("java.home")),
                                export("SLUICE_CLASSPATH", joined(classPath)),
                                export("SLUICE_PLUGINS", joined(PluginFile.declared().stream()))))
                .collect(Collectors.joining("\n"));
    }

    private static String export(String name, String value) {
        return "export " + name + "=" + Shell.quoted(value);
    }

    private static String joined(Stream<Path> paths) {
        return paths.map(path -> path.toAbsolutePath().toString()).collect(Collectors.joining(File.pathSeparator));
    }

    /** Writes the script and the launcher, and records the logs that Slurm will write beside them. */
    void write() {
        folder.files()
                .write(
                        launcher(),
                        Uncheck.get(() -> IOUtils.toString(
                                Objects.requireNonNull(JobScript.class.getResource(LAUNCHER)),
                                StandardCharsets.UTF_8)));
        folder.files().write(file(), text());
        IntStream.range(0, job().tasks().size())
                .forEach(task -> folder.files().claim(file().resolveSibling(job().logName(String.valueOf(task)))));
    }

    private Path launcher() {
        return file().resolveSibling(LAUNCHER);
    }

    Path file() {
        return submission.files(folder).folder().resolve(job().name() + ".sh");
    }

    /** {@code ids} are those of the jobs before this one. */
    List<String> command(List<String> ids) {
        List<String> command = new ArrayList<>(List.of("sbatch", "--parsable", "--requeue", "--open-mode=append"));
        command.addAll(options.arguments(job()));
        command.addAll(List.of(
                "--job-name=" + job().slurmName(),
                "--array=0-" + (job().tasks().size() - 1),
                "--output=" + submission.files(folder).folder().toString().replace("%", "%%") + "/"
                        + job().logName("%a")));
        // Nothing can run without the data. After any other failure, the units that did not need the failed one go on.
        String dependencies = IntStream.range(0, index)
                .filter(i -> phase(i) != job().phase())
                .mapToObj(i -> (phase(i) == Phase.PREPARE ? "afterok:" : "afterany:") + ids.get(i))
                .collect(Collectors.joining(","));
        if (!dependencies.isEmpty()) {
            command.addAll(List.of("--dependency=" + dependencies, "--kill-on-invalid-dep=yes"));
        }
        command.add(file().toString());
        return command;
    }

    private Job job() {
        return submission.jobs().get(index);
    }

    private Phase phase(int job) {
        return submission.jobs().get(job).phase();
    }
}
