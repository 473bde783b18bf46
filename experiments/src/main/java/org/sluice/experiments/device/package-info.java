/** Finds the GPUs, decides which library can use them, and shares them among fits. */
@NullMarked
package org.sluice.experiments.device;

import org.jspecify.annotations.NullMarked;
