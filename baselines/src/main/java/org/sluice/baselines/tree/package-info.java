/** CART, the random forest and AdaBoost, on one tree grower. */
@NullMarked
package org.sluice.baselines.tree;

import org.jspecify.annotations.NullMarked;
