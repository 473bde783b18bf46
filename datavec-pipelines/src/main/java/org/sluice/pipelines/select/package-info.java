/** Steps that choose features. */
@NullMarked
package org.sluice.pipelines.select;

import org.jspecify.annotations.NullMarked;
