/** Preparation and model together: what is saved, loaded and run on new flows. */
@NullMarked
package org.sluice.core.detect;

import org.jspecify.annotations.NullMarked;
