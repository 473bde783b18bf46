package org.sluice.benchmarks;

import java.nio.file.Path;
import org.sluice.pipelines.SyntheticFlows;

/** Writes synthetic flows. Arguments: {@code FILE ROWS}. */
public final class WriteFlows {
    private WriteFlows() {}

    public static void main(String[] args) {
        SyntheticFlows.write(Path.of(args[0]), Long.parseLong(args[1]), 1);
    }
}
