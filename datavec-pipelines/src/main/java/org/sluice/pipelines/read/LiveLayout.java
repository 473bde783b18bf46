package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Profiles;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.LineRun;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.text.LiveTable;

/** One table of a pipe, matched to a model. What a file's first rows would decide is decided by those that have come. */
final class LiveLayout {
    /** Fewer rows than this may not show which units a flow meter uses. */
    private static final int ROWS_TO_TELL_UNITS = 32;

    /** What is asked of each table. */
    record Wanted(Schema schema, List<String> carried, DecimalMark mark, Profiles profiles, Profile trained) {
        Wanted(Schema schema, List<String> carried, DecimalMark mark) {
            this(schema, carried, mark, MatchingPlans.profilesOf(schema), Origin.profile(schema));
        }

        Layout layoutOf(SourceTable table) {
            Profile found = profiles.recognise(table);
            if (table.header().isEmpty()) {
                return new Layout(table, found);
            }
            boolean tooEarly = table.sample().size() < ROWS_TO_TELL_UNITS
                    && Stream.of(found, trained)
                            .anyMatch(profile -> !profile.recognise().products().isEmpty());
            return new Layout(table, tooEarly || found.equals(Profile.NONE) ? trained : found);
        }

        List<String> featuresIn(Layout layout) {
            return schema.featureNames().stream()
                    .filter(name -> layout.indexOf(name) >= 0)
                    .toList();
        }
    }

    private final Wanted wanted;
    private LiveTable table;
    private Routes routes;
    private int sampledLines;
    private long lastSampled;

    /** Refuses a table that lacks a wanted column. Its rows come after line {@code lastOfHeader}. */
    LiveLayout(Wanted wanted, LiveTable table, Profile profile, long lastOfHeader) {
        this.wanted = wanted;
        lastSampled = lastOfHeader;
        routes = routes(new Layout(table.table(), profile));
        Layout layout = routes.layout;
        this.table = table.withLaterFields(
                layout::indexOf,
                wanted.schema().featureNames().stream().map(layout::indexOf).collect(Collectors.toSet()));
    }

    Layout layout() {
        return routes.layout;
    }

    boolean isCsv() {
        return table.isCsv();
    }

    /** Whether later lines can no longer change how a row is read. */
    boolean isSettled() {
        return !isCsv() || sampledLines >= SourceTable.HEAD_ROWS;
    }

    /** Learns from those of the lines that it has not seen, until it {@link #isSettled()}. */
    void sample(List<LineRun> arrived) {
        List<LineRun> lines = new ArrayList<>();
        int before = sampledLines;
        for (LineRun run : arrived) {
            for (long line = Math.max(0, lastSampled + 1 - run.firstLine());
                    line < run.count() && !isSettled();
                    line++) {
                lines.add(run.slice((int) line, (int) line + 1));
                lastSampled = run.firstLine() + line;
                sampledLines++;
            }
        }
        if (lines.isEmpty()) {
            return;
        }
        table = table.sampling(lines, wanted.mark());
        SourceTable now = table.table();
        // Recognising a profile is slow, so it is done again only when the sample has doubled.
        if (Integer.highestOneBit(sampledLines) > before
                || isSettled()
                || now.decimalMark() != layout().table().decimalMark()) {
            routes = routes(now.header().isEmpty() ? new Layout(now, layout().profile()) : wanted.layoutOf(now));
        }
    }

    /** Any thread may call this. */
    Batch parse(LineRun run) {
        Batch batch = RowParser.parse(routes, 0, table.part(run));
        batch.linesBefore = run.firstLine() - 1;
        return batch;
    }

    private Routes routes(Layout layout) {
        return new Routes(
                MatchingPlans.of(List.of(layout), wanted.schema(), wanted.trained(), null), layout, wanted.carried());
    }
}
