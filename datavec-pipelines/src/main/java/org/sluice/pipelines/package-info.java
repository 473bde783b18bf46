/** Files to prepared rows: {@link org.sluice.pipelines.Flows} reads them and {@link org.sluice.pipelines.Recipe} prepares them. */
@NullMarked
package org.sluice.pipelines;

import org.jspecify.annotations.NullMarked;
