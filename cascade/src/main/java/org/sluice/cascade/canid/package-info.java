/** CANID, the cascade of Baig, Awais and El-Alfy (2017). Algorithms 1, 2 and 3 are a file each. */
@NullMarked
package org.sluice.cascade.canid;

import org.jspecify.annotations.NullMarked;
