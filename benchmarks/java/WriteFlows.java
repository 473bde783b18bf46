package org.sluice.benchmarks;

import java.nio.file.Path;
import org.sluice.pipelines.SyntheticFlows;

/** Writes synthetic flows. Arguments: {@code FILE ROWS [litnet]}. */
public final class WriteFlows {
    private WriteFlows() {}

    public static void main(String[] args) {
        if (args.length > 2) {
            SyntheticFlows.writeLitnet(Path.of(args[0]), Long.parseLong(args[1]), 1);
        } else {
            SyntheticFlows.write(Path.of(args[0]), Long.parseLong(args[1]), 1);
        }
    }
}
