package org.sluice.core.detect;

import java.util.Map;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;

/** Reads a flow that is given by column names, by the rules for a line of a file. Found through {@link ServiceLoader}. */
public interface RecordParser {
    /** One raw row with the features of {@code input}, a detector's. Thread-safe. */
    Dataset parse(Schema input, Map<String, ?> record);
}
