package org.sluice.experiments.slurm;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.device.GpuLibrary;
import org.sluice.experiments.spec.Entrant;

/**
 * What to ask Slurm for.
 *
 * @param device where models run
 * @param mostTasks the most tasks in one job array
 * @param sbatch sbatch's options for all jobs
 * @param gpuSbatch further options for the jobs that use a GPU
 * @param gpuModels the only models that may ask for a GPU; all if empty
 */
public record SubmitOptions(
        DeviceChoice device, int mostTasks, List<String> sbatch, List<String> gpuSbatch, List<String> gpuModels) {
    private static final int MOST_TASKS = 100_000;
    private static final Pattern OURS = Pattern.compile(
            "-[adJoeWMQ].*|--(array|dependency|job-name|output|error|wrap|wait|clusters?|quiet|test-only)([=\\s].*)?");

    public SubmitOptions {
        if (mostTasks < 1 || mostTasks > MOST_TASKS) {
            throw new InputException("--tasks must be from 1 to " + MOST_TASKS + ".");
        }
        for (String option : Stream.concat(sbatch.stream(), gpuSbatch.stream()).toList()) {
            if (!option.startsWith("-")) {
                throw new InputException(
                        "'" + option + "' is no option of sbatch. Write one as --sbatch --account=NAME.");
            } else if (OURS.matcher(option).matches()) {
                throw new InputException("Sluice arranges the jobs itself, so it cannot pass on " + option + ".");
            }
        }
    }

    List<String> arguments(Job job) {
        return SbatchOptions.arguments(
                Stream.concat(sbatch.stream(), job.usesGpu() ? gpuSbatch.stream() : Stream.empty())
                        .toList(),
                System.getenv(),
                job.usesGpu());
    }

    /** The login node may have no card, so this goes by the build alone; a task decides again on its node. */
    DeviceChoice deviceOf(Entrant entrant, Set<GpuLibrary> installed) {
        if (!gpuModels.isEmpty() && !gpuModels.contains(entrant.name())) {
            return DeviceChoice.CPU;
        }
        Optional<String> objection = device.objection(entrant.learner().engine(), installed);
        objection.ifPresent(why -> device.accept(entrant.name(), why));
        return objection.isPresent() ? DeviceChoice.CPU : device;
    }
}
