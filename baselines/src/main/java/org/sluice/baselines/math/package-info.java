/** Arithmetic that several baselines share. */
@NullMarked
package org.sluice.baselines.math;

import org.jspecify.annotations.NullMarked;
