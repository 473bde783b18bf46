package org.sluice.pipelines.profile;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.SourceTable;

/**
 * How a profile's files are told from others.
 *
 * @param signature header names, more than half of which must be there
 * @param requires header names that must all be there
 * @param absent header names that must not be there
 * @param widths the numbers of columns that a file without a header may have
 * @param firstRow for a column, a regular expression that the first row's cell must match
 * @param products tell layouts apart that differ in their units alone
 */
public record Recognition(
        List<String> signature,
        List<String> requires,
        List<String> absent,
        List<Integer> widths,
        Map<String, String> firstRow,
        List<Product> products) {
    /** Holds if these columns multiply to more than {@code above} in most of the first rows where none is 0. */
    public record Product(List<String> of, double above) {
        public Product {
            of = List.copyOf(of);
        }

        private boolean holds(SourceTable table, List<String> keys) {
            int[] columns =
                    of.stream().map(Spelling::column).mapToInt(keys::indexOf).toArray();
            return Arrays.stream(columns).allMatch(column -> column >= 0)
                    && table.sample().stream()
                                    .mapToDouble(row -> Arrays.stream(columns)
                                            .mapToDouble(
                                                    column -> Numbers.valueOf(row.get(column), table.decimalMark()))
                                            .reduce(1, (a, b) -> a * b))
                                    .filter(product -> product > 0)
                                    .map(product -> Math.signum(product - above))
                                    .sum()
                            > 0;
        }
    }

    static final Recognition NEVER = new Recognition(List.of(), List.of(), List.of(), List.of(), Map.of(), List.of());

    public Recognition {
        signature = List.copyOf(requireNonNullElse(signature, List.of()));
        requires = List.copyOf(requireNonNullElse(requires, List.of()));
        absent = List.copyOf(requireNonNullElse(absent, List.of()));
        widths = List.copyOf(requireNonNullElse(widths, List.of()));
        firstRow = Map.copyOf(requireNonNullElse(firstRow, Map.of()));
        firstRow.values().forEach(Pattern::compile);
        products = List.copyOf(requireNonNullElse(products, List.of()));
    }

    boolean matches(SourceTable table, List<String> columns) {
        boolean headed = !table.header().isEmpty();
        if (!headed && (!widths.contains(table.width()) || table.width() > columns.size())) {
            return false;
        }
        List<String> keys = (headed ? table.header() : columns.subList(0, table.width()))
                .stream().map(Spelling::column).toList();
        Predicate<String> present = name -> keys.contains(Spelling.column(name));
        if (headed
                && (2 * signature.stream().filter(present).count() <= signature.size()
                        || !requires.stream().allMatch(present)
                        || absent.stream().anyMatch(present))) {
            return false;
        }
        if (!products.stream().allMatch(product -> product.holds(table, keys))) {
            return false;
        }
        return table.sample().isEmpty()
                || firstRow.entrySet().stream().allMatch(rule -> {
                    int column = keys.indexOf(Spelling.column(rule.getKey()));
                    return column < 0 || table.sample().getFirst().get(column).matches(rule.getValue());
                });
    }
}
