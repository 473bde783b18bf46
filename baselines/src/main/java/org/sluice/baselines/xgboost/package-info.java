/** Gradient boosting: trained by XGBoost4J, kept as flat arrays. */
@NullMarked
package org.sluice.baselines.xgboost;

import org.jspecify.annotations.NullMarked;
