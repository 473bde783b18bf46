package org.sluice.pipelines.read;

import org.jspecify.annotations.Nullable;
import org.sluice.core.data.Schema;

/**
 * What test files are read for.
 *
 * @param namesBenign whether the test files' benign class, whatever they call it, takes the name that it has here
 * @param rows the training rows, where they are at hand
 */
record Trained(Schema schema, boolean namesBenign, @Nullable DistinctRows rows) {}
