package org.sluice.experiments.slurm;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.sluice.core.Names;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.run.Phase;

/**
 * One job array.
 *
 * @param device what its tasks run with; a GPU is asked for unless this is the CPU
 * @param tasks each task's steps
 */
record Job(Phase phase, DeviceChoice device, List<List<Step>> tasks) {
    /** Neighbours stay together, since the units of a repeat share its folds and preparation. */
    static Job dealing(List<Step> steps, DeviceChoice device, int mostTasks) {
        int tasks = Math.min(mostTasks, steps.size());
        return new Job(
                steps.getFirst().phase(),
                device,
                LongStream.range(0, tasks)
                        .mapToObj(task -> steps.subList(
                                (int) (task * steps.size() / tasks), (int) ((task + 1) * steps.size() / tasks)))
                        .toList());
    }

    Stream<Step> steps() {
        return tasks.stream().flatMap(List::stream);
    }

    String name() {
        return Names.of(phase) + (usesGpu() ? "-gpu" : "");
    }

    String slurmName() {
        return "sluice-" + name();
    }

    boolean usesGpu() {
        return device != DeviceChoice.CPU;
    }

    String logName(String task) {
        return name() + "-" + task + ".log";
    }
}
