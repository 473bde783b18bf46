package org.sluice.core;

import java.util.Collection;

/** A fault in the user's files or options. The message names the place and the remedy; the command line exits 2. */
public class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A name that is not among the known ones; suggests the nearest. */
    public static InputException unknown(String kind, String given, Collection<String> known) {
        return new InputException(Names.unknown(kind, given, known));
    }
}
