/** Running other programs. */
@NullMarked
package org.sluice.experiments.process;

import org.jspecify.annotations.NullMarked;
