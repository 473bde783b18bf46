/** Learners, and the models that they fit. */
@NullMarked
package org.sluice.core.learn;

import org.jspecify.annotations.NullMarked;
