package org.sluice.experiments.slurm;

/** The steps of a study, in order. Each is a job array, or two if only some of its units use a GPU. */
public enum Phase {
    PREPARE,
    SEARCH,
    FIT,
    REPORT
}
