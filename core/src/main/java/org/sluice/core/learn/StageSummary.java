package org.sluice.core.learn;

/**
 * One filter of a cascade, as it was trained.
 *
 * @param depth how many filters a row passes before this one
 * @param label the class that it filters out, as an index into the model's classes
 * @param rowsIn the training rows that reached it
 * @param rowsFiltered those of them that it took out of the stream
 */
public record StageSummary(int depth, int label, int rowsIn, int rowsFiltered) {}
