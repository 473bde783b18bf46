package org.sluice.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names in messages, and those that the user may have mistyped. */
public final class Names {
    private static final int MOST_LISTED = 20;
    private static final int LONGEST_COMPARED = 100;

    private Names() {}

    /** A sentence that refuses {@code given}, suggests the nearest known name and lists them if they are few. */
    public static String unknown(String kind, String given, Collection<String> known) {
        String shown = shorten(given);
        Comparator<String> byDistance = Comparator.comparingInt(name -> LevenshteinDistance.getDefaultInstance()
                .apply(shorten(name).toLowerCase(Locale.ROOT), shown.toLowerCase(Locale.ROOT)));
        String suggestion = known.stream()
                .min(byDistance)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
        String choices =
                known.isEmpty() || known.size() > MOST_LISTED ? "" : " Choose from: " + String.join(", ", known) + ".";
        return "Unknown " + kind + " '" + shown + "'." + suggestion + choices;
    }

    /** The constant whose lower-case name is {@code given}, in any letter case and with dashes or underscores. */
    public static <E extends Enum<E>> E constant(String kind, String given, Class<E> type) {
        Map<String, E> known = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            known.put(of(constant), constant);
        }
        E found = known.get(given.strip().toLowerCase(Locale.ROOT).replace('-', '_'));
        if (found == null) {
            throw InputException.unknown(kind, given, known.keySet());
        }
        return found;
    }

    /** How options and output files spell an enum constant. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String shorten(String name) {
        return name.length() <= LONGEST_COMPARED ? name : name.substring(0, LONGEST_COMPARED) + "...";
    }

    /** Such as {@code Bot (3), DoS (11)}, in the map's order. */
    public static String counted(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                .collect(Collectors.joining(", "));
    }
}
