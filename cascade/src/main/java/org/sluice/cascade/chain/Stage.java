package org.sluice.cascade.chain;

import java.util.Optional;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.Logistic;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.StageSummary;

/** One link of the chain. */
record Stage(Filter filter, StageSummary summary, Optional<Screen> screen) {
    private static final int NETWORK = 0;
    private static final int MODELS = 1;
    private static final int SCREENED_NETWORK = 2;

    /**
     * The stage's first member, which answers for it on the rows that are clearly not its own. That is nearly all rows.
     *
     * @param least the other members are asked about a row if the first would claim more of its probability than this
     */
    record Screen(FilterNetwork first, float least) {}

    static Stage read(ModelInput in, int features, int classes) {
        StageSummary summary = new StageSummary(in.readInt(), in.readInt(0, classes - 1), in.readInt(), in.readInt());
        int kind = in.readInt(NETWORK, SCREENED_NETWORK);
        Filter filter = kind == MODELS ? ModelFilter.read(in, features) : FilterNetwork.read(in, features);
        return new Stage(
                filter,
                summary,
                kind == SCREENED_NETWORK
                        ? Optional.of(new Screen(FilterNetwork.read(in, features), (float) in.readDouble()))
                        : Optional.empty());
    }

    void write(ModelOutput out) {
        IntStream.of(summary.depth(), summary.label(), summary.rowsIn(), summary.rowsFiltered())
                .forEach(out::writeInt);
        out.writeInt(screen.isPresent() ? SCREENED_NETWORK : filter instanceof FilterNetwork ? NETWORK : MODELS);
        filter.write(out);
        screen.ifPresent(own -> {
            own.first.write(out);
            out.writeDouble(own.least);
        });
    }

    /** The share that it claims of each row's {@code remaining} probability. */
    float[] shares(ChainRows batch, float[] remaining) {
        if (screen.isEmpty()) {
            return Logistic.of(batch.outputs(filter), 1);
        }
        float[] shares = Logistic.of(batch.outputs(screen.get().first), 1);
        float least = screen.get().least;
        int[] open = Indices.where(shares.length, row -> remaining[row] * shares[row] > least);
        float[] exact = Logistic.of(batch.outputs(filter, open), 1);
        for (int i = 0; i < open.length; i++) {
            shares[open[i]] = exact[i];
        }
        return shares;
    }
}
