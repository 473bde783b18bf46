package org.sluice.experiments.protocol;

import org.sluice.core.data.Dataset;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.search.Folds;

/**
 * Rows that every model learns from, and rows that it is then scored on.
 *
 * @param name tells a repeat's cases apart
 * @param split the training and test rows
 * @param description how the rows were chosen, in words that can start a sentence of the report
 * @param splitter sets training rows aside, for validation and for the decision rule
 * @param folds cuts the training rows into a search's folds
 */
public record Case(String name, Split split, String description, Splitter splitter, FoldCutter folds) {
    /** The name of a repeat's only case. */
    public static final String MAIN = "main";

    /** Cuts a case's training rows into a search's folds. */
    @FunctionalInterface
    public interface FoldCutter {
        /**
         * {@return the folds}
         * @param train the case's training rows
         * @param count the number of folds
         * @param shuffled whether each fold is a fresh split, in place of k-fold
         * @param preparation to be fitted on each fold's training rows
         * @param seed decides every random choice
         */
        Folds cut(Dataset train, int count, boolean shuffled, Preparation preparation, long seed);
    }

    /**
     * A case whose training rows are divided at random for validation.
     *
     * @param name tells a repeat's cases apart
     * @param split the training and test rows
     * @param description how the rows were chosen, for the report
     */
    public Case(String name, Split split, String description) {
        this(name, split, description, Splitter.RANDOM);
    }

    /**
     * A case whose search folds follow {@code splitter} too.
     *
     * @param name tells a repeat's cases apart
     * @param split the training and test rows
     * @param description how the rows were chosen, for the report
     * @param splitter sets training rows aside
     */
    public Case(String name, Split split, String description, Splitter splitter) {
        this(
                name,
                split,
                description,
                splitter,
                (train, count, shuffled, preparation, seed) ->
                        Folds.of(train, Folds.splits(train, splitter, count, shuffled, seed), preparation, seed));
    }
}
