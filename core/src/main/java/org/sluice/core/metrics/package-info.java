/** Scores, as scikit-learn defines them. */
@NullMarked
package org.sluice.core.metrics;

import org.jspecify.annotations.NullMarked;
