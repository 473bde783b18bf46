package org.sluice.cascade.chain;

import java.util.stream.IntStream;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.StageSummary;

/** One link of the chain. */
record Stage(Filter filter, StageSummary summary) {
    private static final int NETWORK = 0;
    private static final int MODELS = 1;

    static Stage read(ModelInput in, int features, int classes) {
        StageSummary summary = new StageSummary(in.readInt(), in.readInt(0, classes - 1), in.readInt(), in.readInt());
        Filter filter = in.readInt(NETWORK, MODELS) == NETWORK
                ? FilterNetwork.read(in, features)
                : ModelFilter.read(in, features);
        return new Stage(filter, summary);
    }

    void write(ModelOutput out) {
        IntStream.of(summary.depth(), summary.label(), summary.rowsIn(), summary.rowsFiltered())
                .forEach(out::writeInt);
        out.writeInt(filter instanceof FilterNetwork ? NETWORK : MODELS);
        filter.write(out);
    }
}
