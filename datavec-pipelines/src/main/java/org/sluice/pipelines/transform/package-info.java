/** DataVec transforms that each handle all their columns, and run on whole columns as well as on records. */
@NullMarked
package org.sluice.pipelines.transform;

import org.jspecify.annotations.NullMarked;
