package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sluice.core.InputException;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.SourceTable;

/** A table whose columns have their one name each. */
final class Layout {
    private final SourceTable table;
    private final Profile profile;
    private final Map<String, String> known;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byKey = new HashMap<>();
    private final Map<String, String> repeats = new HashMap<>();
    private final Set<String> clashes = new HashSet<>();

    Layout(SourceTable table, Profile profile) {
        this.table = table;
        this.profile = profile;
        known = profile.columnNames();
        if (table.header().isEmpty() && profile.columns().size() < table.width()) {
            throw new InputException(table.source().name() + " has no header, and its " + table.width()
                    + " columns fit no known dataset. Add a line of column names, or a profile that names them.");
        }
        List<String> written = table.header().isEmpty() ? profile.columns().subList(0, table.width()) : table.header();
        for (String spelled : written) {
            add(spelled.isEmpty() ? "Unnamed: " + names.size() : spelled);
        }
    }

    /** Counts the columns that a JSON log never has as missing, unless they are most: then it is a log of something else. */
    Layout withAbsent(List<String> wanted) {
        List<String> absent = wanted.stream().filter(name -> indexOf(name) < 0).toList();
        return table.omitsMissing() && 3 * absent.size() <= 2 * wanted.size()
                ? new Layout(table.withAbsent(absent), profile)
                : this;
    }

    SourceTable table() {
        return table;
    }

    Profile profile() {
        return profile;
    }

    List<String> names() {
        return Collections.unmodifiableList(names);
    }

    /** The column that {@code name} spells, or -1. */
    int indexOf(String name) {
        String oneName = known.getOrDefault(Spelling.column(name), name);
        return byName.getOrDefault(
                name, byName.getOrDefault(oneName, byKey.getOrDefault(Spelling.column(oneName), -1)));
    }

    boolean isKnown(String name) {
        return known.containsKey(Spelling.column(name));
    }

    /** The earlier column that this one repeats. */
    Optional<String> repeated(String name) {
        return Optional.ofNullable(repeats.get(name));
    }

    /** Refuses a column that shares its name with a different one: which is meant cannot be known. */
    void requireUnique(String name) {
        if (clashes.contains(name)) {
            throw new InputException(table.source().name() + " has two different columns named " + Cells.shown(name)
                    + ". Rename or remove one.");
        }
    }

    /** Refuses a name that stands for no column, or for two. */
    int[] columnsToCarry(List<String> wanted) {
        for (String name : wanted) {
            if (indexOf(name) < 0) {
                throw new InputException(table.source().name() + " has no column " + Cells.shown(name)
                        + " to carry through. Its columns are: " + Cells.printable(String.join(", ", names)) + ".");
            }
            requireUnique(names.get(indexOf(name)));
        }
        return wanted.stream().mapToInt(this::indexOf).toArray();
    }

    List<String> sample(int column) {
        return table.sample().stream().map(row -> row.get(column)).toList();
    }

    private void add(String spelled) {
        String name = known.getOrDefault(Spelling.column(spelled), spelled);
        Integer earlier = byName.get(name);
        if (earlier != null) {
            String original = name;
            for (int copy = 1; byName.containsKey(name); copy++) {
                name = original + "." + copy;
            }
            repeats.put(name, original);
            if (!isKnown(original) && !sample(earlier).equals(sample(names.size()))) {
                clashes.add(original);
            }
        }
        byName.put(name, names.size());
        // Two names that differ in letter case alone must be spelled exactly.
        byKey.merge(Spelling.column(name), names.size(), (first, second) -> -1);
        names.add(name);
    }
}
