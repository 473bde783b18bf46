/** Any model as a two-class detector, with a tree that names what it flags. */
@NullMarked
package org.sluice.baselines.twostep;

import org.jspecify.annotations.NullMarked;
