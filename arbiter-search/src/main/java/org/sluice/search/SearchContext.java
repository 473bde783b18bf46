package org.sluice.search;

import java.nio.file.Path;
import org.sluice.core.Monitor;
import org.sluice.core.device.Placement;

/**
 * Where a search runs.
 *
 * @param journal this search's own; what it holds is not done again
 */
public record SearchContext(Journal journal, long seed, Placement placement, Monitor monitor) {
    /** On the CPU, reporting to nobody. */
    public static SearchContext of(Path journal, long seed) {
        return new SearchContext(new Journal(journal), seed, Placement.CPU, Monitor.SILENT);
    }
}
