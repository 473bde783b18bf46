/** Files as tables of cells, whatever their container, separator and header. Knows nothing of flows. */
@NullMarked
package org.sluice.pipelines.table;

import org.jspecify.annotations.NullMarked;
