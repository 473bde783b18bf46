package org.sluice.search;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.prepare.Transformer;

/** A preparation that adds {@code shift} to x, doubles its training rows, and remembers what it was fitted on. */
record Shifting(Settings settings, List<Dataset> fittedOn) implements Preparation {
    private static final Parameter<Double> SHIFT = Parameter.real("shift", 0, -1, 1, "");

    Shifting() {
        this(Settings.defaults(NAME, List.of(SHIFT)), new CopyOnWriteArrayList<>());
    }

    @Override
    public Preparation with(Map<String, String> changes) {
        return new Shifting(settings.with(changes), fittedOn);
    }

    @Override
    public Prepared fit(Dataset train, FitContext context) {
        train.requireTrainable();
        fittedOn.add(train);
        Transformer shift = new Shift(settings.get(SHIFT).floatValue());
        return new Prepared() {
            @Override
            public Dataset trainingRows(CategoryEncoding encoding) {
                return shift.apply(train.select(
                        IntStream.range(0, 2 * train.rows()).map(i -> i / 2).toArray()));
            }

            @Override
            public Transformer transformer(CategoryEncoding encoding) {
                return shift;
            }
        };
    }

    private record Shift(float by) implements Transformer {
        @Override
        public List<Feature> inputs() {
            return List.of(Feature.number("x"));
        }

        @Override
        public Dataset apply(Dataset raw) {
            float[] x = raw.column(0).clone();
            IntStream.range(0, x.length).forEach(row -> x[row] += by);
            return raw.withColumns(inputs(), new float[][] {x});
        }

        @Override
        public String toJson() {
            return Float.toString(by);
        }
    }
}
