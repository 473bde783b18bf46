package org.sluice.experiments.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sluice submit}. */
@Command(
        name = SubmitCommand.NAME,
        description =
                "Runs a study as Slurm job arrays, with --threads CPUs a task. Given again, it runs only what is missing.",
        footer = {
            "  sluice submit study.yaml --out results/study --partition batch --time 2:00:00 --mem 16G --threads 8",
            "  sluice submit --data flows/ --search random --repeats 10 --tasks 200 --sbatch --account=lab --wait",
            "  sluice submit study.yaml --gpu-sbatch --partition=gpu --dry-run",
            "  sluice submit paper imbalance-study --data MachineLearningCVE/ --tasks 200 --mem 16G"
        })
final class SubmitCommand implements Callable<Integer> {
    static final String NAME = "submit";

    @Parameters(arity = "0..1", paramLabel = "STUDY.yaml", description = "A study file, as for run.")
    @Nullable
    Path file;

    @Mixin
    ClusterArguments cluster = new ClusterArguments();

    @Mixin
    StudyArguments arguments = new StudyArguments();

    @Override
    public Integer call() throws InterruptedException {
        Study study = arguments.applyTo(file == null ? new Study() : Study.load(file));
        return cluster.submit(StudyPlan.of(study), List.of(), arguments, arguments.execution());
    }
}
