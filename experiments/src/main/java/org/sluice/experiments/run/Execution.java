package org.sluice.experiments.run;

import java.nio.file.Path;
import java.util.Optional;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.device.Placement;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.search.Shard;

/**
 * Where a study runs. None of it changes the scores.
 *
 * @param out the results folder; by default one under {@code results/} that is named after the study
 * @param replacing what it may remove of the work that the folder holds
 * @param shard its part of the work
 * @param placement gives each fit a device
 * @param monitor gets progress, and notes on anything left out or assumed
 */
public record Execution(Optional<Path> out, Replacing replacing, Shard shard, Placement placement, Monitor monitor) {
    /** What a study may remove of the work that its folder holds. */
    public enum Replacing {
        /** Nothing: a study that has changed is refused. */
        NOTHING,
        /** The work whose inputs have changed. */
        CHANGED,
        /** All of it, as {@code --overwrite} does. */
        ALL
    }

    /** Refuses a shard that would overwrite the other shards' work. */
    public Execution {
        if (replacing == Replacing.ALL && !shard.equals(Shard.ALL)) {
            throw new InputException(
                    "--overwrite with --shard would delete the other shards' work. Choose another --out.");
        }
    }

    /**
     * {@return an execution of the whole study on the CPU, reporting to nobody}
     * @param out the results folder
     */
    public static Execution into(Path out) {
        return new Execution(Optional.of(out), Replacing.NOTHING, Shard.ALL, Placement.CPU, Monitor.SILENT);
    }

    /**
     * {@return the results folder that a study gets}
     * @param study names the folder, if none was given
     */
    public Path folderOf(StudySpec study) {
        return out.orElseGet(() -> ResultsFolder.namedAfter(study.settings()));
    }

    /**
     * {@return this execution with another results folder}
     * @param other that folder
     */
    public Execution in(Path other) {
        return new Execution(Optional.of(other), replacing, shard, placement, monitor);
    }
}
