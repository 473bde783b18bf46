package org.sluice.experiments.study;

import java.nio.file.Path;
import java.util.Optional;
import org.sluice.core.Monitor;
import org.sluice.core.device.Placement;
import org.sluice.search.Shard;

/**
 * Where a study runs. None of it changes the scores.
 *
 * @param out the results folder; by default one under {@code results/} that is named after the study
 * @param overwrite replaces what an earlier study left in that folder
 */
public record Execution(Optional<Path> out, boolean overwrite, Shard shard, Placement placement, Monitor monitor) {
    /** The whole study on the CPU, reporting to nobody. */
    public static Execution into(Path out) {
        return new Execution(Optional.of(out), false, Shard.ALL, Placement.CPU, Monitor.SILENT);
    }
}
