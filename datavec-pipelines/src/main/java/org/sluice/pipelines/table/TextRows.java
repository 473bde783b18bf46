package org.sluice.pipelines.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A table's rows as text, in order, on the calling thread. */
public final class TextRows implements RowSink {
    /** Takes a row and the line that it starts on. */
    public interface Taker {
        /** Returns whether more rows are wanted. */
        boolean take(long line, List<String> cells);
    }

    /** Leaves a part in the middle. */
    private static final class Enough extends RuntimeException {}

    private final Taker taker;
    private final String[] cells;
    private long linesBefore;

    public TextRows(int width, Taker taker) {
        this.taker = taker;
        cells = new String[width];
        Arrays.fill(cells, "");
    }

    public static void read(SourceTable table, Taker taker) {
        TextRows rows = new TextRows(table.width(), taker);
        try (SourceTable.Parts parts = table.open(bytes -> {})) {
            for (SourceTable.Part part = parts.next(); part != null; part = parts.next()) {
                rows.linesBefore += part.feed(rows);
            }
        } catch (Enough e) {
            // The taker has what it wants.
        } catch (RowProblem problem) {
            throw problem.in(table, rows.linesBefore);
        } catch (IOException e) {
            throw table.source().unreadable(e);
        }
    }

    public static List<List<String>> first(SourceTable table, int count) {
        List<List<String>> rows = new ArrayList<>();
        read(table, (line, cells) -> rows.add(cells) && rows.size() < count);
        return List.copyOf(rows);
    }

    @Override
    public void text(int column, char[] chars, int from, int to) {
        cells[column] = new String(chars, from, to - from);
    }

    @Override
    public void number(int column, double value) {
        cells[column] = Numbers.toText(value);
    }

    @Override
    public void endRow(long line) {
        if (!taker.take(linesBefore + line, List.of(cells))) {
            throw new Enough();
        }
        forgetRow();
    }

    @Override
    public void forgetRow() {
        Arrays.fill(cells, "");
    }

    @Override
    public void skipRow(Skip kind) {
        forgetRow();
    }
}
