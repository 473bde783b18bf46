/** Statistics over a study's fits, and the analyses that refit a model. */
@NullMarked
package org.sluice.experiments.analysis;

import org.jspecify.annotations.NullMarked;
