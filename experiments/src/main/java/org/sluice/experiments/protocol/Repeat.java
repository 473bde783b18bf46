package org.sluice.experiments.protocol;

import org.sluice.core.Seeds;

/**
 * One round of a study, and the source of its seeds.
 *
 * @param number from 1
 * @param studySeed the study's {@code --seed}
 */
public record Repeat(int number, long studySeed) {
    /** {@return the seed of this repeat's split} */
    public long seed() {
        return Seeds.derive(studySeed, number);
    }

    /**
     * {@return the seed of a piece of this repeat's work}
     * @param work names the piece
     */
    public long seed(String work) {
        return Seeds.derive(seed(), work);
    }
}
