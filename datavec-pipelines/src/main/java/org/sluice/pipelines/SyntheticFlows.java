package org.sluice.pipelines;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.sluice.core.AtomicFiles;
import org.sluice.core.Parallel;
import org.sluice.pipelines.synthetic.Flow;
import org.sluice.pipelines.synthetic.FlowLayout;
import org.sluice.pipelines.synthetic.LitnetLayout;
import org.sluice.pipelines.synthetic.MeterLayout;

/**
 * Made-up flows at any size, with overlapping and very rare classes and with duplicates. They show that things run and
 * how fast, and say nothing about real traffic. A seed always gives the same bytes, and fewer rows are a prefix of more.
 */
public final class SyntheticFlows {
    private static final int BLOCK_ROWS = 2_048;

    private SyntheticFlows() {}

    /**
     * Writes a CSV file in CICFlowMeter's layout of 80 columns, where flows of no duration have infinite rates.
     *
     * @param file the file to write
     * @param rows the number of flows
     * @param seed decides every random choice
     */
    public static void write(Path file, long rows, long seed) {
        write(file, new MeterLayout(), rows, seed);
    }

    /**
     * Writes a CSV file in LITNET-2020's layout of 85 quoted columns.
     *
     * @param file the file to write
     * @param rows the number of flows
     * @param seed decides every random choice
     */
    public static void writeLitnet(Path file, long rows, long seed) {
        write(file, new LitnetLayout(), rows, seed);
    }

    private static void write(Path file, FlowLayout layout, long rows, long seed) {
        int blocks = 4 * Parallel.threads();
        AtomicFiles.write(file, out -> {
            out.write((String.join(",", layout.header()) + "\n").getBytes(StandardCharsets.UTF_8));
            for (long done = 0; done < rows; done += (long) blocks * BLOCK_ROWS) {
                long start = done;
                for (byte[] block :
                        Parallel.map(blocks, i -> block(layout, start + (long) i * BLOCK_ROWS, rows, seed))) {
                    out.write(block);
                }
            }
        });
    }

    private static byte[] block(FlowLayout layout, long from, long rows, long seed) {
        long to = Math.min(rows, from + BLOCK_ROWS);
        StringBuilder text = new StringBuilder(600 * (int) Math.max(0, to - from));
        for (long row = from; row < to; row++) {
            layout.append(text, row, Flow.at(row, seed));
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
