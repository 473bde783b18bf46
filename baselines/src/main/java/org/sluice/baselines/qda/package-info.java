/** Quadratic discriminant analysis. */
@NullMarked
package org.sluice.baselines.qda;

import org.jspecify.annotations.NullMarked;
