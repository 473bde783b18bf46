/** The boosted neural filter that both cascades are made of. */
@NullMarked
package org.sluice.cascade.filter;

import org.jspecify.annotations.NullMarked;
