/** Steps that change which rows a learner sees, and how much each weighs. */
@NullMarked
package org.sluice.pipelines.sample;

import org.jspecify.annotations.NullMarked;
