package org.sluice.core.device;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sluice.core.data.Dataset;

/**
 * Copies of training rows that stay on a GPU between fits, so that the candidates of a fold do not each upload them.
 * Both libraries also keep such a copy in host memory, so all cards share one limit in bytes. A copy serves one fit at a
 * time. Thread-safe.
 */
public final class Resident {
    /** The copies of this process. */
    public static final Resident ROWS = new Resident(HostMemory::forRows);

    private static final int MOST_IDLE_ON_A_CARD = 16;

    private final LongSupplier mostBytes;
    /** Least recently used first. */
    private final List<Copy> idle = new ArrayList<>();
    /** Of the idle copies and those in use. */
    private long bytes;

    /**
     * How a library makes and frees a copy.
     *
     * @param form what the copy holds; only an equal form can share it
     * @param hostBytes the memory that it takes outside the heap
     */
    public record Upload<T>(Object form, long hostBytes, Supplier<T> make, Consumer<T> free) {}

    private record Key(Object form, Reference<float[][]> columns, int[] labels, float[] weights, Device device) {
        boolean matches(Key other) {
            return form.equals(other.form)
                    && device.equals(other.device)
                    && columns.refersTo(other.columns.get())
                    && Arrays.equals(labels, other.labels)
                    && Arrays.equals(weights, other.weights);
        }
    }

    private record Copy(Key key, long bytes, Object content, Runnable free) {}

    Resident(LongSupplier mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Runs a fit on a copy of these dense rows with these weights, which is made if none is idle. */
    public <T, R> R use(Dataset rows, float[] weights, Device device, Upload<T> upload, Function<T, R> fit) {
        if (!device.isGpu()) {
            // The CPU has the rows already, and a kept copy would only hold memory.
            T content = upload.make.get();
            try {
                return fit.apply(content);
            } finally {
                upload.free.accept(content);
            }
        }
        Key key = new Key(upload.form, new WeakReference<>(rows.columns()), rows.labels(), weights, device);
        try {
            return lend(take(key).orElseGet(() -> make(key, upload)), fit);
        } catch (RuntimeException | Error e) {
            // The card may have run out of memory: leave the next fit all of it.
            discard(copy -> copy.key.device.equals(device));
            throw e;
        } finally {
            Reference.reachabilityFence(rows);
        }
    }

    @SuppressWarnings("unchecked") // Equal forms have one type of content.
    private <T, R> R lend(Copy copy, Function<T, R> fit) {
        R result;
        try {
            result = fit.apply((T) copy.content);
        } catch (RuntimeException | Error e) {
            free(copy);
            throw e;
        }
        keep(copy);
        return result;
    }

    private <T> Copy make(Key key, Upload<T> upload) {
        count(upload.hostBytes);
        try {
            T content = upload.make.get();
            return new Copy(key, upload.hostBytes, content, () -> upload.free.accept(content));
        } catch (RuntimeException | Error e) {
            count(-upload.hostBytes);
            throw e;
        }
    }

    private synchronized Optional<Copy> take(Key key) {
        discard(copy -> copy.key.columns.refersTo(null));
        Optional<Copy> found =
                idle.stream().filter(copy -> copy.key.matches(key)).findFirst();
        found.ifPresent(idle::remove);
        return found;
    }

    private synchronized void keep(Copy copy) {
        idle.add(copy);
        List<Copy> neighbours = idle.stream()
                .filter(other -> other.key.device.equals(copy.key.device))
                .toList();
        if (neighbours.size() > MOST_IDLE_ON_A_CARD) {
            discard(neighbours.getFirst()::equals);
        }
        makeRoom();
    }

    private synchronized void count(long moreBytes) {
        bytes += moreBytes;
        makeRoom();
    }

    private synchronized void makeRoom() {
        while (!idle.isEmpty() && bytes > mostBytes.getAsLong()) {
            free(idle.remove(0));
        }
    }

    private synchronized void discard(Predicate<Copy> unwanted) {
        List<Copy> gone = idle.stream().filter(unwanted).toList();
        idle.removeAll(gone);
        gone.forEach(this::free);
    }

    private synchronized void free(Copy copy) {
        bytes -= copy.bytes;
        copy.free.run();
    }
}
