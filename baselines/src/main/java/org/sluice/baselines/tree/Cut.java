package org.sluice.baselines.tree;

import org.sluice.core.param.Settings;

/** Where a tree ends: first at a depth, then by minimal cost-complexity pruning. */
record Cut(int depth, double alpha) {
    static final Cut NONE = new Cut(Integer.MAX_VALUE, 0);

    static Cut of(Settings settings) {
        int depth = settings.get(TreeOptions.MAX_DEPTH);
        return new Cut(depth == 0 ? Integer.MAX_VALUE : depth, settings.get(TreeOptions.CCP_ALPHA));
    }

    /** A cut that keeps all that either of the two keeps. */
    Cut covering(Cut other) {
        return new Cut(Math.max(depth, other.depth), Math.min(alpha, other.alpha));
    }
}
