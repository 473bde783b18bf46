package org.sluice.experiments.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.Json;
import org.sluice.core.Names;
import org.sluice.core.learn.StageSummary;
import org.sluice.experiments.analysis.Interval;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One picture's numbers, of a kind that {@code charts.js} knows how to draw. */
record Chart(String kind, ObjectNode data) {
    /** How a plot joins its points. */
    enum Style {
        POINTS,
        LINES,
        /** Each value holds until the next. */
        STEPS,
        /** Each value holds since the one before, as precision does over recall. */
        PRECISION
    }

    /** {@code unit} fixes the range at 0 to 1. */
    record Axis(String name, boolean log, boolean unit) {
        static Axis linear(String name) {
            return new Axis(name, false, false);
        }

        static Axis logarithmic(String name) {
            return new Axis(name, true, false);
        }

        static Axis share(String name) {
            return new Axis(name, false, true);
        }

        private void writeTo(ObjectNode axis) {
            axis.put("name", name).put("log", log).put("unit", unit);
        }
    }

    /** {@code look} picks the colour, symbol and dashes. */
    record Line(String name, int look, double[] x, double[] y) {}

    record Bars(String name, double[] values) {}

    /** {@code share} sets the colour, and {@code detail} is shown on pointing. */
    record Cell(int row, int column, double share, String label, String detail) {}

    /** The best score at each value of one parameter. */
    record Panel(String name, List<String> values, double[] best) {}

    static Chart heatmap(String key, List<String> rows, List<String> columns, boolean counts, Stream<Cell> cells) {
        ObjectNode data = withRows(rows).put("key", key).put("counts", counts);
        columns.forEach(data.putArray("columns")::add);
        ArrayNode list = data.putArray("cells");
        cells.forEachOrdered(cell -> list.addObject()
                .put("row", cell.row)
                .put("column", cell.column)
                .put("share", rounded(cell.share))
                .put("label", cell.label)
                .put("detail", cell.detail));
        return new Chart("heatmap", data);
    }

    static Chart bars(String axis, int places, List<String> rows, Bars... series) {
        ObjectNode data = withRows(rows).put("places", places);
        Axis.linear(axis).writeTo(data.putObject("axis"));
        ArrayNode list = data.putArray("series");
        Arrays.stream(series)
                .forEach(bars -> add(list.addObject().put("name", bars.name).putArray("values"), bars.values));
        return new Chart("bars", data);
    }

    static Chart intervals(String axis, int places, List<String> rows, List<Interval> values) {
        ObjectNode data = withRows(rows).put("places", places);
        Axis.linear(axis).writeTo(data.putObject("axis"));
        ArrayNode list = data.putArray("values");
        values.forEach(value -> list.addObject()
                .put("mean", value.mean())
                .put("low", rounded(value.low()))
                .put("high", rounded(value.high())));
        return new Chart("intervals", data);
    }

    static Chart plot(Style style, Axis x, Axis y, List<Line> lines) {
        ObjectNode data = Json.MAPPER.createObjectNode().put("style", Names.of(style));
        x.writeTo(data.putObject("x"));
        y.writeTo(data.putObject("y"));
        ArrayNode list = data.putArray("series");
        for (Line line : lines) {
            ArrayNode points = list.addObject()
                    .put("name", line.name)
                    .put("look", line.look)
                    .putArray("points");
            IntStream.range(0, line.x.length).forEach(i -> add(points.addArray(), line.x[i], line.y[i]));
        }
        return new Chart("plot", data);
    }

    static Chart panels(String axis, List<Panel> panels) {
        ObjectNode data = Json.MAPPER.createObjectNode();
        Axis.linear(axis).writeTo(data.putObject("axis"));
        ArrayNode list = data.putArray("panels");
        for (Panel panel : panels) {
            ObjectNode one = list.addObject().put("name", panel.name);
            panel.values.forEach(one.putArray("values")::add);
            add(one.putArray("best"), panel.best);
        }
        return new Chart("panels", data);
    }

    /** {@code groups} has the first and last model of each set that cannot be told apart. */
    static Chart ranks(List<String> models, double[] ranks, double difference, List<List<Integer>> groups) {
        ObjectNode data = withRows(models).put("difference", rounded(difference));
        add(data.putArray("ranks"), ranks);
        data.set("groups", Json.MAPPER.valueToTree(groups));
        return new Chart("ranks", data);
    }

    static Chart cascade(List<StageSummary> stages, List<String> classes) {
        ObjectNode data = Json.MAPPER.createObjectNode();
        ArrayNode list = data.putArray("stages");
        stages.forEach(stage -> list.addObject()
                .put("name", classes.get(stage.label()))
                .put("depth", stage.depth())
                .put("rows_in", stage.rowsIn())
                .put("rows_filtered", stage.rowsFiltered()));
        return new Chart("cascade", data);
    }

    /** A cell for each row and column, row by row. */
    static Stream<Cell> grid(int rows, int columns, BiFunction<Integer, Integer, Cell> cell) {
        return IntStream.range(0, rows * columns).mapToObj(place -> cell.apply(place / columns, place % columns));
    }

    private static ObjectNode withRows(List<String> rows) {
        ObjectNode data = Json.MAPPER.createObjectNode();
        rows.forEach(data.putArray("rows")::add);
        return data;
    }

    private static void add(ArrayNode array, double... values) {
        Arrays.stream(values).forEach(value -> array.add(rounded(value)));
    }

    private static double rounded(double value) {
        return Math.rint(value * 1e5) / 1e5;
    }
}
