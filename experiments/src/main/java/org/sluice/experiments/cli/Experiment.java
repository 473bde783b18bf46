package org.sluice.experiments.cli;

import org.sluice.core.Monitor;
import org.sluice.experiments.study.StudyPlan;

/**
 * A picocli command that {@code sluice paper} runs and {@code sluice submit paper} sends to Slurm. Both find it by its class's
 * full name, or by its command's name if {@code META-INF/services/org.sluice.experiments.cli.Experiment} lists the class.
 */
public interface Experiment extends Runnable {
    /**
     * Gives the options that this experiment shares with {@code run}.
     *
     * @return the mixin that the parser fills in
     */
    StudyArguments arguments();

    /**
     * Makes the studies, once the options are in. The login node and every task call this, so it must be quick, read no
     * large file, and give the same studies each time.
     *
     * @param monitor takes notes for the user
     * @return the studies, and how they are reported
     */
    StudyPlan plan(Monitor monitor);
}
