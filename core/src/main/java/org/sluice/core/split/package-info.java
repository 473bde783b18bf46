/** Training and test rows. */
@NullMarked
package org.sluice.core.split;

import org.jspecify.annotations.NullMarked;
