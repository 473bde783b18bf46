/** The multi-layer perceptron: a DL4J network with a fused optimizer. */
@NullMarked
package org.sluice.baselines.mlp;

import org.jspecify.annotations.NullMarked;
