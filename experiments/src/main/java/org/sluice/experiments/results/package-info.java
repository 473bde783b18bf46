/** What a study found, and the files that hold it. */
@NullMarked
package org.sluice.experiments.results;

import org.jspecify.annotations.NullMarked;
