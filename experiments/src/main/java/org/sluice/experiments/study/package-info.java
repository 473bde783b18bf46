/** Studies: what to compare, and running the comparison. */
@NullMarked
package org.sluice.experiments.study;

import org.jspecify.annotations.NullMarked;
