/** The contract between preparation and the modules that use it. */
@NullMarked
package org.sluice.core.prepare;

import org.jspecify.annotations.NullMarked;
