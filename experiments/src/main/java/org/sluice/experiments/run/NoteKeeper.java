package org.sluice.experiments.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sluice.core.Monitor;

/** Passes everything on to another monitor, and keeps the notes for the results. */
public final class NoteKeeper implements Monitor {
    private final Monitor next;
    private final Set<String> notes = new LinkedHashSet<>();

    public NoteKeeper(Monitor next) {
        this.next = next;
    }

    @Override
    public synchronized void note(String message) {
        notes.add(message);
        next.note(message);
    }

    @Override
    public Task task(String title, long total) {
        return next.task(title, total);
    }

    public synchronized List<String> list() {
        return List.copyOf(notes);
    }
}
