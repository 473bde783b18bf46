package org.sluice.core.device;

import org.sluice.core.InputException;

/** A library cannot work on a GPU. That says nothing about the fit that met it, which can be made on another device. */
public final class UnusableCardException extends InputException {
    private final String reason;

    UnusableCardException(String reason) {
        super(reason + ". See 'sluice doctor', or pass --device cpu.");
        this.reason = reason;
    }

    /** The library, the card and the cause, without the remedy. */
    public String reason() {
        return reason;
    }
}
