/** Sluice's side of the benchmarks. */
@NullMarked
package org.sluice.benchmarks;

import org.jspecify.annotations.NullMarked;
