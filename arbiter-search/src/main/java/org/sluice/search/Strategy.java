package org.sluice.search;

/** Which of Arbiter's generators proposes the candidates. */
public enum Strategy {
    /** Every combination; under a limit, in random order. */
    GRID,
    /** Independent draws, without repeats. */
    RANDOM,
    /** Generations bred from the best so far. */
    GENETIC
}
