/** Sluice's own cascade: a chain of filters that is built for rare classes. */
@NullMarked
package org.sluice.cascade.chain;

import org.jspecify.annotations.NullMarked;
