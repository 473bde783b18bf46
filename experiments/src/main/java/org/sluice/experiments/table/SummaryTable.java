package org.sluice.experiments.table;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A summary table whose cells are already text. Numbers have no thousands marks, and an undefined one is empty.
 *
 * @param name names its exported files
 * @param textColumns how many columns come before the numbers
 */
public record SummaryTable(
        String name,
        String title,
        String caption,
        int textColumns,
        List<String> header,
        List<List<String>> rows,
        Emphasis emphasis) {
    public SummaryTable {
        emphasis = Objects.requireNonNullElse(emphasis, Emphasis.NONE);
    }

    public static String number(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_UP)
                        .toPlainString()
                : "";
    }

    /** Starts a table with a row for each item. */
    public static <T> Builder<T> of(List<T> items) {
        return new Builder<>(items);
    }

    /** Adds columns from left to right, text first. */
    public static final class Builder<T> {
        private final List<T> items;
        private final List<Column> columns = new ArrayList<>();
        private int textColumns;
        private String spread = "± reaches the farther end of the 95% interval.";

        private static final class Column {
            final String heading;
            final int places;
            final List<String> cells;
            final List<Integer> best = new ArrayList<>();
            List<String> plusMinus;
            boolean isBound;

            Column(String heading, int places, List<String> cells) {
                this.heading = heading;
                this.places = places;
                this.cells = cells;
                plusMinus = cells.stream().map(cell -> "").toList();
            }
        }

        private Builder(List<T> items) {
            this.items = items;
        }

        public Builder<T> text(String heading, Function<T, String> cell) {
            textColumns++;
            columns.add(new Column(heading, 0, items.stream().map(cell).toList()));
            return this;
        }

        public Builder<T> number(String heading, int places, ToDoubleFunction<T> cell) {
            columns.add(new Column(heading, places, numbers(cell, places)));
            return this;
        }

        public Builder<T> score(String heading, ToDoubleFunction<T> cell) {
            return number(heading, 3, cell);
        }

        /** Gives the last column a ±. */
        public Builder<T> plusMinus(ToDoubleFunction<T> size) {
            last().plusMinus = numbers(size, last().places);
            return this;
        }

        /** Says what ± means, where that is not a 95% interval. */
        public Builder<T> spreadIs(String sentence) {
            spread = sentence;
            return this;
        }

        /** Adds the ends of the last column's 95% interval. LaTeX leaves them out if that column has a ±. */
        public Builder<T> bounds(ToDoubleFunction<T> low, ToDoubleFunction<T> high) {
            Column estimate = last();
            boolean restated = estimate.plusMinus.stream().anyMatch(size -> !size.isEmpty());
            number("95% from", estimate.places, low).last().isBound = restated;
            number("95% to", estimate.places, high).last().isBound = restated;
            return this;
        }

        /** Marks the best of the last column. */
        public Builder<T> best(boolean highest) {
            last().best.addAll(bestOf(last().cells, highest));
            return this;
        }

        /** Marks each row's highest number among the last {@code count} columns. */
        public Builder<T> highestOfLast(int count) {
            List<Column> rivals = columns.subList(columns.size() - count, columns.size());
            IntStream.range(0, items.size())
                    .forEach(row -> bestOf(row(rivals, row), true)
                            .forEach(column -> rivals.get(column).best.add(row)));
            return this;
        }

        public SummaryTable build(String name, String title, String caption) {
            return new SummaryTable(
                    name,
                    title,
                    caption,
                    textColumns,
                    columns.stream().map(column -> column.heading).toList(),
                    IntStream.range(0, items.size())
                            .mapToObj(row -> row(columns, row))
                            .toList(),
                    new Emphasis(
                            columns.stream()
                                    .map(column -> new Emphasis.Column(
                                            column.plusMinus, List.copyOf(column.best), column.isBound))
                                    .toList(),
                            spread));
        }

        private Column last() {
            return columns.getLast();
        }

        private List<String> numbers(ToDoubleFunction<T> cell, int places) {
            return items.stream()
                    .map(item -> SummaryTable.number(cell.applyAsDouble(item), places))
                    .toList();
        }

        private static List<String> row(List<Column> columns, int row) {
            return columns.stream().map(column -> column.cells.get(row)).toList();
        }

        /** Numbers that read the same share the mark, and where all do, none is best. */
        private static List<Integer> bestOf(List<String> cells, boolean highest) {
            DoubleSummaryStatistics range = cells.stream()
                    .filter(cell -> !cell.isEmpty())
                    .mapToDouble(Double::parseDouble)
                    .summaryStatistics();
            double best = highest ? range.getMax() : range.getMin();
            return IntStream.range(0, cells.size())
                    .filter(i -> range.getMin() < range.getMax()
                            && !cells.get(i).isEmpty()
                            && Double.parseDouble(cells.get(i)) == best)
                    .boxed()
                    .toList();
        }
    }
}
