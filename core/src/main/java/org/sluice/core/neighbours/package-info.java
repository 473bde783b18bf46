/** Exact nearest neighbours, for KNN and SMOTE. */
@NullMarked
package org.sluice.core.neighbours;

import org.jspecify.annotations.NullMarked;
