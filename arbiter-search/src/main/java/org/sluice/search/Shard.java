package org.sluice.search;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sluice.core.InputException;

/**
 * One of several processes that divide a list of units among them.
 *
 * @param index from 1 to {@code count}
 */
public record Shard(int index, int count) {
    public static final Shard ALL = new Shard(1, 1);
    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

    public Shard {
        if (index < 1 || index > count) {
            throw new InputException("Shard " + index + "/" + count + " does not exist: shards count from 1/N to N/N.");
        }
    }

    public static Shard parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException("A shard is written I/N, such as 2/8, not '" + text + "'.");
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /** Whether the unit at this position of the list is this shard's. */
    public boolean owns(long position) {
        return Math.floorMod(position, count) == index - 1;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
