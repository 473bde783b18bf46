/** Where native libraries run. */
@NullMarked
package org.sluice.core.device;

import org.jspecify.annotations.NullMarked;
