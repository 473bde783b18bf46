/** Tables to datasets: which columns count, what their cells mean, and which rows repeat. */
@NullMarked
package org.sluice.pipelines.read;

import org.jspecify.annotations.NullMarked;
