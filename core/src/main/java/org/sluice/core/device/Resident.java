package org.sluice.core.device;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sluice.core.data.Dataset;

/**
 * Copies of training rows that stay on a device between fits, so that the candidates of a fold do not each upload
 * them. A copy serves one fit at a time. Thread-safe.
 */
public final class Resident<T> {
    private static final int MOST_IDLE_ON_A_DEVICE = 16;

    private final Consumer<T> free;
    /** Least recently used first. */
    private final List<Copy<T>> idle = new ArrayList<>();

    private record Copy<T>(Reference<float[][]> columns, int[] labels, float[] weights, Device device, T content) {}

    public Resident(Consumer<T> free) {
        this.free = free;
    }

    /** Runs a fit on a copy of these dense rows with these weights, which {@code upload} makes if none is idle. */
    public <R> R use(Dataset rows, float[] weights, Device device, Supplier<T> upload, Function<T, R> fit) {
        Copy<T> copy = take(rows, weights, device).orElse(null);
        boolean succeeded = false;
        try {
            if (copy == null) {
                copy = new Copy<>(new WeakReference<>(rows.columns()), rows.labels(), weights, device, upload.get());
            }
            R result = fit.apply(copy.content);
            // The CPU has the rows already, and a second copy would only hold memory.
            succeeded = device.isGpu();
            return result;
        } finally {
            if (copy != null && succeeded) {
                keep(copy);
            } else {
                if (copy != null) {
                    free.accept(copy.content);
                }
                // The card may have run out of memory: leave the next fit all of it.
                discard(other -> other.device.equals(device));
            }
        }
    }

    private synchronized Optional<Copy<T>> take(Dataset rows, float[] weights, Device device) {
        discard(copy -> copy.columns.refersTo(null));
        Optional<Copy<T>> found = idle.stream()
                .filter(copy -> copy.device.equals(device)
                        && copy.columns.refersTo(rows.columns())
                        && Arrays.equals(copy.labels, rows.labels())
                        && Arrays.equals(copy.weights, weights))
                .findFirst();
        found.ifPresent(idle::remove);
        return found;
    }

    private synchronized void keep(Copy<T> copy) {
        idle.add(copy);
        List<Copy<T>> neighbours =
                idle.stream().filter(other -> other.device.equals(copy.device)).toList();
        if (neighbours.size() > MOST_IDLE_ON_A_DEVICE) {
            discard(neighbours.get(0)::equals);
        }
    }

    private synchronized void discard(Predicate<Copy<T>> unwanted) {
        List<Copy<T>> gone = idle.stream().filter(unwanted).toList();
        idle.removeAll(gone);
        gone.forEach(copy -> free.accept(copy.content));
    }
}
