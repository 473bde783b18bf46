package org.sluice.experiments.analysis;

import org.sluice.core.Names;

/** What {@code --analyses} can ask for. Each refits every model on the first repeat, with its tuned settings. */
public enum Analysis {
    BIAS_VARIANCE,
    LEARNING_CURVE,
    IMPORTANCES;

    public static Analysis named(String name) {
        return Names.constant("analysis", name, Analysis.class);
    }

    @Override
    public String toString() {
        return Names.of(this).replace('_', '-');
    }
}
