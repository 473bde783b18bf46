package org.sluice.core.device;

/** What does a learner's arithmetic. Each native library supports its own range of GPUs. */
public enum Engine {
    JAVA,
    ND4J,
    XGBOOST
}
