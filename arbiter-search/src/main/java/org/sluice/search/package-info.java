/** Hyperparameter search on Arbiter, with shared fits and a journal to resume from. */
@NullMarked
package org.sluice.search;

import org.jspecify.annotations.NullMarked;
