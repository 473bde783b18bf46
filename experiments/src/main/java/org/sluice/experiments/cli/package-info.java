/** The command line. */
@NullMarked
package org.sluice.experiments.cli;

import org.jspecify.annotations.NullMarked;
