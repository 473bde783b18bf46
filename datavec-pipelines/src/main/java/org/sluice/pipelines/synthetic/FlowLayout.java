package org.sluice.pipelines.synthetic;

import java.time.LocalDateTime;
import java.util.List;

/** Writes flows as one dataset's files have them. */
public interface FlowLayout {
    List<String> header();

    /** Appends one line. */
    void append(StringBuilder text, long row, Flow flow);

    /** Twenty flows start each second. */
    static LocalDateTime timeOf(long row) {
        return LocalDateTime.of(2024, 3, 14, 9, 0).plusSeconds(row / 20);
    }

    static StringBuilder twoDigits(StringBuilder text, int value) {
        return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
    }
}
