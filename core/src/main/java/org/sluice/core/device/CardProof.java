package org.sluice.core.device;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The cards on which one library has computed a known answer. A proof holds until work on its card fails. Thread-safe. */
public final class CardProof {
    private final String library;
    private final Consumer<Device> probe;
    private final Set<Device> proven = ConcurrentHashMap.newKeySet();

    /** The probe throws unless the card gave the right answer. */
    public CardProof(String library, Consumer<Device> probe) {
        this.library = library;
        this.probe = probe;
    }

    /** Throws {@link UnusableCardException} for a GPU that fails the probe. */
    public void require(Device device) {
        if (device.isGpu() && !proven.contains(device)) {
            try {
                probe.accept(device);
            } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
                throw device.refusal(library, Objects.requireNonNullElse(e.getMessage(), e.toString()));
            }
            proven.add(device);
        }
    }

    /** Does some work. If that fails and the card then fails the probe too, the card gets the blame. */
    public <T> T watch(Device device, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | OutOfMemoryError e) {
            proven.remove(device);
            require(device);
            throw e;
        }
    }
}
