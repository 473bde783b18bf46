/** Nearest-neighbour voting. */
@NullMarked
package org.sluice.baselines.knn;

import org.jspecify.annotations.NullMarked;
