package org.sluice.core;

import java.util.Collection;

/** A fault in the user's files or options. The message names the place and the remedy; the command line exits 2. */
public class InputException extends RuntimeException {
    /**
     * A fault with no other exception behind it.
     *
     * @param message what is wrong, where, and what to do about it
     */
    public InputException(String message) {
        super(message);
    }

    /**
     * A fault that another exception revealed.
     *
     * @param message what is wrong, where, and what to do about it
     * @param cause that exception
     */
    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * {@return the fault of a name that is not among the known ones} Its message suggests the nearest.
     * @param kind what the name should stand for, such as "model"
     * @param given the user's name
     * @param known the names that exist
     */
    public static InputException unknown(String kind, String given, Collection<String> known) {
        return new InputException(Names.unknown(kind, given, known));
    }
}
