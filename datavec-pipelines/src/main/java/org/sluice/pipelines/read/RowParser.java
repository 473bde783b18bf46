package org.sluice.pipelines.read;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.columns.Timestamps;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Skip;
import org.sluice.pipelines.table.SourceTable;

/** Turns cells into a {@link Batch}: floats, category codes, and hashes of each row's values. */
final class RowParser implements RowSink {
    private static final int LONGEST_TIME_PART = 48;
    private static final int MOST_UNREADABLE_STAMPS = 200;

    private final Routes routes;
    private final Batch batch;
    private final int[] roles;
    private final int[] features;
    private final float[][] columns;
    private final DecimalMark mark;
    private final Timestamps timestamps;
    /** The parts of the timestamp, each in a stretch of its own. */
    private final char[] time;

    private final int[] timeLengths;
    private final char[] joinedTime;
    private final char[] flags = new char[6];
    /** Host-A and host-a are one group, or they could end up on both sides of a split. */
    private final Words groupNames = new Words(name -> name.toLowerCase(Locale.ROOT));

    /** Null unless a column holds the labels. */
    private final @Nullable LabelCells labels;

    private int lastColumn;
    private int unreadableStamps;

    private int row;
    private long highHash;
    private long lowHash;
    private int badColumn = -1;
    private String fault = "";

    private RowParser(Routes routes, Batch batch) {
        this.routes = routes;
        this.batch = batch;
        labels = routes.plan.hasLabelColumn() ? new LabelCells(routes, batch) : null;
        roles = routes.roles;
        features = routes.features;
        columns = batch.columns;
        mark = routes.layout.table().decimalMark();
        timestamps = new Timestamps(routes.layout.profile().clock().contains(Profile.Clock.OFFICE_HOURS));
        time = new char[routes.timeParts * LONGEST_TIME_PART];
        timeLengths = new int[routes.timeParts];
        joinedTime = new char[time.length + routes.timeParts];
    }

    static Batch parse(Routes routes, int file, SourceTable.Part part) {
        Batch batch = new Batch(routes, file, part.expectedRows() + 1);
        if (routes.plan.label() != null && !routes.plan.hasLabelColumn()) {
            // The first text gets code 0, which every row starts with.
            char[] name = (routes.plan.labelFromFileName()
                            ? FileClass.of(routes.layout.table().source())
                            : routes.plan.classOfUnlabelledRows())
                    .toCharArray();
            batch.labelTexts.code(name, 0, name.length);
        }
        try {
            RowSink parser = new RowParser(routes, batch);
            batch.lines = part.feed(
                    routes.carried.length == 0
                            ? parser
                            : new CarriedCells(parser, routes.roles.length, routes.carried, batch.carried));
        } catch (RowProblem problem) {
            batch.problem = problem;
        }
        batch.endsAbruptly = part.endsAbruptly();
        if (batch.rows < 0.8 * batch.labels.length) {
            batch.resize(batch.rows);
        }
        return batch;
    }

    @Override
    public void text(int column, char[] chars, int from, int to) {
        lastColumn = column;
        int role = roles[column];
        if (role == Routes.NUMBER) {
            // Half of all cells are a lone 0, which fresh columns and the hash already stand for.
            if (to - from != 1 || chars[from] != '0') {
                parseNumber(column, chars, from, to);
            }
        } else if (role != 0) {
            other(column, role, chars, from, to);
        }
    }

    @Override
    public void number(int column, double value) {
        lastColumn = column;
        if (roles[column] == Routes.NUMBER) {
            put(features[column], value);
        } else if (roles[column] != 0) {
            char[] chars = Numbers.toText(value).toCharArray();
            other(column, roles[column], chars, 0, chars.length);
        }
    }

    @Override
    public Need need(int column) {
        return roles[column] == 0 ? Need.NOTHING : roles[column] == Routes.NUMBER ? Need.NUMBER : Need.TEXT;
    }

    @Override
    public void endRow(long line) {
        if (labels != null && !labels.settle(row)) {
            reject(labels.column(), labels.fault(row));
        }
        if (badColumn >= 0) {
            throw new RowProblem(line, badColumn, fault);
        }
        if (routes.flagFeatures.length > 0) {
            putFlags();
        }
        if (batch.stamps != null && !batch.gaveUpOnStamps) {
            batch.stamps[row] = stamp(line);
        }
        batch.startLines[row] = (int) line;
        batch.hashes[2 * row] = highHash;
        batch.hashes[2 * row + 1] = lowHash + highHash;
        highHash = 0;
        lowHash = 0;
        lastColumn = -1;
        batch.rows = ++row;
        if (row == batch.labels.length) {
            batch.resize(row + row / 2 + 8);
        }
    }

    @Override
    public void endHeader() {
        // What lies above the header is no record.
        batch.emptyRecords.clear();
        forgetRow();
    }

    @Override
    public void forgetRow() {
        lastColumn = -1;
        for (int feature = 0; feature < columns.length; feature++) {
            batch.odd.add(feature, columns[feature][row], -1);
            columns[feature][row] = 0;
        }
        highHash = 0;
        lowHash = 0;
        badColumn = -1;
    }

    @Override
    public void skipRow(Skip kind) {
        if (kind == Skip.BLANK && lastColumn >= Math.min(1, roles.length - 1)) {
            batch.emptyRecords.add(row);
        }
        forgetRow();
        batch.skipped.merge(kind, 1L, Long::sum);
    }

    private void parseNumber(int column, char[] chars, int from, int to) {
        try {
            put(features[column], Numbers.parse(chars, from, to, mark));
        } catch (NumberFormatException e) {
            reject(column, Cells.shown(new String(chars, from, to - from)) + " " + e.getMessage() + advice(e));
        }
    }

    private String advice(NumberFormatException fault) {
        if (fault instanceof Numbers.Ambiguous) {
            return ". Say which the file has, with --decimal-mark point or --decimal-mark comma.";
        }
        return routes.plan.matchesTraining()
                ? ", and this column held numbers in training. Write it as it was there, or empty the cell."
                : ". Correct or empty the cell, or leave the column out with --drop.";
    }

    private void put(int feature, double value) {
        float rounded = (float) value;
        if (rounded != 0) {
            columns[feature][row] = rounded;
            addToHashes(feature, Float.floatToIntBits(rounded));
        }
        if (rounded != value || value < 0 || value >= InexactNumbers.LARGE) {
            putUnusual(feature, value);
        }
    }

    private void putUnusual(int feature, double value) {
        float rounded = (float) value;
        batch.odd.add(feature, rounded, 1);
        if (Math.abs(value - rounded) > 0 || Math.abs(value) >= InexactNumbers.LARGE) {
            batch.inexact.add(feature, value);
            lowHash += fold(mix(feature, Double.doubleToRawLongBits(value)), 0xff51afd7ed558ccdL);
        }
    }

    /** Sums of mixed cells, so the order of a file's columns does not matter. */
    private void addToHashes(int feature, long bits) {
        long mixed = mix(feature, bits);
        highHash += fold(mixed, 0x94d049bb133111ebL);
        lowHash += mixed;
    }

    private static long mix(int feature, long bits) {
        return fold(bits ^ ((feature + 1) * 0x9e3779b97f4a7c15L), 0xbf58476d1ce4e5b9L);
    }

    private static long fold(long a, long b) {
        return (a * b) ^ Math.multiplyHigh(a, b);
    }

    private void other(int column, int role, char[] chars, int from, int to) {
        if ((role & Routes.NUMBER) != 0) {
            parseNumber(column, chars, from, to);
        } else if ((role & Routes.CATEGORY) != 0) {
            int feature = features[column];
            int code = batch.levels[feature].code(chars, from, to);
            columns[feature][row] = code;
            addToHashes(feature, batch.levels[feature].hashOf(code));
        } else if ((role & Routes.TCP_FLAG) != 0) {
            flags[routes.places[column]] = from < to ? chars[from] : '.';
            if (to - from > 1 && features[column] >= 0) {
                reject(
                        column,
                        Cells.shown(new String(chars, from, to - from))
                                + " is not a TCP flag. Write its letter, or a dot.");
            }
        }
        if (labels != null && (role & Routes.LABEL) != 0) {
            batch.labels[row] = batch.labelTexts.code(chars, from, to);
        }
        if (labels != null && (role & Routes.VERDICT) != 0) {
            labels.verdict(chars, from, to);
        }
        if ((role & Routes.GROUP) != 0) {
            Objects.requireNonNull(batch.groups)[row] = groupNames.hashOf(groupNames.code(chars, from, to));
        }
        if ((role & Routes.TIME) != 0) {
            int place = routes.places[column];
            timeLengths[place] = Math.min(to - from, LONGEST_TIME_PART);
            System.arraycopy(chars, from, time, place * LONGEST_TIME_PART, timeLengths[place]);
        }
    }

    /** Nfdump prints six letters or dots, but {@code "  0xc2"} when a flag without a letter is set. */
    private void putFlags() {
        boolean hex = flags[2] == '0' && Character.toLowerCase(flags[3]) == 'x';
        int bits = hex ? Character.digit(flags[4], 16) * 16 + Character.digit(flags[5], 16) : 0;
        for (int place = 0; place < flags.length; place++) {
            boolean set = hex ? (bits >> (5 - place) & 1) == 1 : flags[place] != '.' && flags[place] != '0';
            if (set && routes.flagFeatures[place] >= 0) {
                put(routes.flagFeatures[place], 1);
            }
        }
    }

    private long stamp(long line) {
        int length = 0;
        for (int place = 0; place < timeLengths.length; place++) {
            System.arraycopy(time, place * LONGEST_TIME_PART, joinedTime, length, timeLengths[place]);
            length += timeLengths[place];
            joinedTime[length++] = ' ';
        }
        long stamp = timestamps.parse(joinedTime, 0, length - 1);
        if (stamp == Timestamps.NONE) {
            String text = new String(joinedTime, 0, length - 1);
            stamp = Timestamps.ofNumber(Numbers.valueOf(text, mark));
            if (stamp == Timestamps.NONE) {
                if (batch.badStamp == null) {
                    batch.badStamp = text.strip();
                    batch.badStampLine = line;
                }
                batch.gaveUpOnStamps = !Numbers.isMissing(text.strip()) && ++unreadableStamps > MOST_UNREADABLE_STAMPS;
            }
        }
        return stamp;
    }

    private void reject(int column, String why) {
        if (badColumn < 0) {
            badColumn = column;
            fault = why;
        }
    }
}
