/** Rows of flows as float columns. */
@NullMarked
package org.sluice.core.data;

import org.jspecify.annotations.NullMarked;
