package org.sluice.core.device;

/** What does a learner's arithmetic. Each native library supports its own range of GPUs. */
public enum Engine {
    /** Java code, on the CPU alone. */
    JAVA,
    /** Java fits, and ND4J can score batches. That is little work, so it gets a GPU only on demand. */
    ND4J_SCORING,
    /** DL4J and ND4J. */
    ND4J,
    /** XGBoost's native library. */
    XGBOOST
}
