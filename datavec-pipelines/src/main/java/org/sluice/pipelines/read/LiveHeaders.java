package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.LineRun;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.Skip;
import org.sluice.pipelines.table.text.LiveTable;

/**
 * Finds where a pipe's tables start: at its beginning, and again whenever a log is rotated. A file's header is found from
 * the rows below it, which a pipe cannot wait for. Here it is the line that names the model's features.
 */
final class LiveHeaders {
    private static final int MOST_TITLES = 100;

    /** A damaged first line is no reason to give up, but tail gives ten lines at once. */
    private static final int MOST_UNREADABLE = 5;

    /** A line with a number and fewer cells than this may be a title. */
    private static final int LEAST_CELLS = 3;

    private static final int FEATURES_SHOWN = 3;
    private static final Pattern NUMBER_CELL = Pattern.compile("(^|[,;|\t])[ \"]*-?\\d[\\d.]*[ \"]*($|[,;|\t])");
    private static final Pattern ARFF_START = Pattern.compile("(?i)@relation|@attribute");
    private static final Pattern BINARY = Pattern.compile("^(PAR1|PK\\x03)|\\x00");

    private final String name;
    private final LiveLayout.Wanted wanted;
    private final LiveReport report;
    private final List<String> featureKeys;

    /** Without a feature that must be a number, a header would pass for a row. */
    private final boolean headersParse;

    /** A Zeek or ARFF header, as far as it has come. */
    private final StringBuilder header = new StringBuilder();

    /** The lines so far that may be a title above a header. */
    private final List<Long> titles = new ArrayList<>();

    private @Nullable LiveLayout current;
    private boolean hadTable;
    private int unreadable;

    LiveHeaders(String name, LiveLayout.Wanted wanted, LiveReport report) {
        this.name = name;
        this.wanted = wanted;
        this.report = report;
        featureKeys =
                wanted.schema().featureNames().stream().map(Spelling::column).toList();
        headersParse = wanted.schema().features().stream().allMatch(Feature::categorical);
    }

    /** The table that rows now belong to; null until a header is complete. */
    @Nullable
    LiveLayout current() {
        return current;
    }

    /** Whether one of the lines must go through {@link #takes} even if it can be parsed. */
    boolean mustSee(LineRun run) {
        for (int line = 0; line < run.count(); line++) {
            if ((run.mayStartWith(line, '#') && LiveTable.startsZeekLog(Cells.strip(run.text(line))))
                    || (headersParse && mentionsFeature(run.text(line)))) {
                return true;
            }
        }
        return false;
    }

    /** Deals with one line, unless it is for the {@link #current()} table, which it may have just started. */
    boolean takes(LineRun line) {
        String text = Cells.strip(line.text(0));
        if (LiveTable.startsZeekLog(text)
                && (header.isEmpty() || header.indexOf(text.substring(0, "#fields".length())) >= 0)) {
            header.setLength(0);
            current = null;
            return addToHeader(text);
        }
        if (current != null) {
            return headersParse && takesAsNewHeader(line);
        }
        if (text.isEmpty()) {
            report.skipped(Skip.BLANK);
            return true;
        }
        if (header.isEmpty() && !ARFF_START.matcher(text).lookingAt()) {
            return takesAtStart(line, text);
        }
        boolean zeek = header.indexOf("#") == 0;
        boolean belongs = !zeek || (text.startsWith("#") && !text.startsWith("#close"));
        if (belongs) {
            addToHeader(text);
        }
        if (!belongs || text.toLowerCase(Locale.ROOT).startsWith("@data")) {
            endHeader(line.firstLine());
        }
        return belongs;
    }

    /** Starts a new table if a line that is no row of the current one is a CSV header. */
    boolean takesAsNewHeader(LineRun line) {
        if (current == null || !current.isCsv() || !takesAsCsvHeader(line)) {
            return false;
        }
        report.skipped(Skip.REPEATED_HEADER);
        return true;
    }

    /** Refuses an input that ends without having had a table, unless it was empty. */
    void end() {
        if (header.indexOf("#fields") >= 0 || header.indexOf("@") == 0) {
            endHeader(0);
        }
        if (!hadTable && (unreadable > 0 || !titles.isEmpty())) {
            throw noHeader();
        }
    }

    private boolean addToHeader(String text) {
        if (header.length() + text.length() > Limits.LINE_BYTES) {
            throw new InputException(name + " has a header longer than the limit of " + Limits.LINE_BYTES + " bytes.");
        }
        header.append(text).append('\n');
        if (hadTable) {
            report.skipped(Skip.REPEATED_HEADER);
        }
        return true;
    }

    private void endHeader(long line) {
        LiveTable table = LiveTable.of(name, header.toString(), true);
        header.setLength(0);
        start(table, wanted.layoutOf(table.table()).profile(), line);
    }

    private void start(LiveTable table, Profile profile, long line) {
        try {
            current = new LiveLayout(wanted, table, profile, line);
        } catch (InputException e) {
            throw hadTable ? new InputException("The header changed at line " + line + ". " + e.getMessage(), e) : e;
        }
        hadTable = true;
        for (long title : titles) {
            if (table.table().omitsMissing()) {
                report.badLine(title, "the line is not one whole JSON object.");
            } else {
                report.skipped(Skip.TITLE);
            }
        }
        titles.clear();
    }

    private boolean takesAtStart(LineRun line, String text) {
        if (BINARY.matcher(text).find()) {
            throw new InputException(
                    name + " does not hold lines of text. Parquet, zip and tar cannot be read from a pipe:"
                            + " name the file instead.");
        }
        if (text.startsWith("{")) {
            return takesAsJson(line);
        }
        if (takesAsCsvHeader(line)) {
            return true;
        }
        boolean isRow = !text.startsWith("#")
                && !text.startsWith("%")
                && NUMBER_CELL.matcher(text).find()
                && StringUtils.split(text, ",;|\t").length >= Math.min(LEAST_CELLS, featureKeys.size());
        if (isRow && startsKnownLayout(line)) {
            return false;
        }
        if (isRow) {
            reject(line, "no header has come before it. If tail is the source, give it -n +1.");
        } else if (titles.size() < MOST_TITLES) {
            titles.add(line.firstLine());
        } else {
            throw noHeader();
        }
        return true;
    }

    private void reject(LineRun line, String why) {
        report.badLine(line.firstLine(), why);
        if (++unreadable == MOST_UNREADABLE) {
            throw noHeader();
        }
    }

    private InputException noHeader() {
        return new InputException(
                name + " starts with no header or JSON object that names the model's features, such as "
                        + wanted.schema().featureNames().stream()
                                .limit(FEATURES_SHOWN)
                                .map(Cells::shown)
                                .collect(Collectors.joining(", "))
                        + ", and with no row of a known dataset. tail starts near the end of a file, below its header:"
                        + " use tail -n +1 -F FILE. JSON needs one whole object on each line.");
    }

    private boolean mentionsFeature(String text) {
        return featureKeys.stream().anyMatch(Spelling.column(text)::contains);
    }

    /** A line of words that names only some features is a header too, and is refused: the rows below it would be misread. */
    private boolean takesAsCsvHeader(LineRun line) {
        String text = line.text(0);
        boolean hasNumber = NUMBER_CELL.matcher(text.strip()).find();
        Optional<LiveTable> table = hasNumber && !mentionsFeature(text) ? Optional.empty() : csv(text, true);
        if (table.isEmpty()) {
            return false;
        }
        Layout layout = wanted.layoutOf(table.get().table());
        int named = wanted.featuresIn(layout).size();
        if (named < featureKeys.size()
                && (named == 0 || hasNumber || layout.names().size() == 1)) {
            return false;
        }
        start(table.get(), layout.profile(), line.firstLine());
        return true;
    }

    private boolean startsKnownLayout(LineRun line) {
        Optional<LiveTable> table =
                csv(line.text(0), false).filter(found -> found.table().header().isEmpty());
        Profile profile =
                table.map(found -> wanted.profiles().recognise(found.table())).orElse(Profile.NONE);
        if (table.isEmpty() || profile.equals(Profile.NONE)) {
            return false;
        }
        start(table.get(), profile, line.firstLine());
        return true;
    }

    private Optional<LiveTable> csv(String text, boolean hasHeader) {
        try {
            return Optional.of(LiveTable.of(name, text, hasHeader)).filter(LiveTable::isCsv);
        } catch (InputException e) {
            // It is no CSV, which the caller reports with the line's number.
            return Optional.empty();
        }
    }

    private boolean takesAsJson(LineRun line) {
        LiveTable table;
        try {
            table = LiveTable.ofJson(name, line);
        } catch (RowProblem problem) {
            reject(line, String.valueOf(problem.getMessage()));
            return true;
        }
        Layout layout = table.table().width() == 0 ? null : wanted.layoutOf(table.table());
        int named = layout == null ? 0 : wanted.featuresIn(layout).size();
        if (isOtherEvent(table, named)) {
            report.skipped(Skip.OTHER_EVENT);
            return true;
        }
        if (layout == null || named == 0) {
            reject(line, LiveTable.NO_FEATURE);
            return true;
        }
        wanted.carried().stream()
                .filter(column -> layout.indexOf(column) < 0)
                .forEach(column -> report.note("The first flow of " + name + " has no field " + Cells.shown(column)
                        + ". It is left empty wherever a line lacks it."));
        List<String> absent = Stream.concat(wanted.schema().featureNames().stream(), wanted.carried().stream())
                .filter(column -> layout.indexOf(column) < 0)
                .toList();
        start(table.withAbsent(absent), layout.profile(), line.firstLine());
        return false;
    }

    /** A file's flows are the best kind of event anywhere in it. A pipe's are the first kind that suits the model. */
    private boolean isOtherEvent(LiveTable table, int featuresNamed) {
        // Suricata keeps an event's own fields under its kind, and its alerts have a flow's fields too.
        Optional<String> learned = Stream.of("flow", "netflow")
                .filter(kind ->
                        wanted.schema().featureNames().stream().anyMatch(feature -> feature.startsWith(kind + ".")))
                .findFirst();
        if (table.holdsOtherEvents()) {
            return learned.isPresent()
                    || !wanted.trained().equals(Profile.NONE)
                    || 2 * featuresNamed <= featureKeys.size();
        }
        return !table.flowKind().isEmpty() && !learned.orElse(table.flowKind()).equals(table.flowKind());
    }
}
