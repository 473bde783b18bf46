/** Measurements of a dataset, for people to read before they train. */
@NullMarked
package org.sluice.pipelines.inspect;

import org.jspecify.annotations.NullMarked;
