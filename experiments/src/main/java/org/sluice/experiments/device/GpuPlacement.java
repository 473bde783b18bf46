package org.sluice.experiments.device;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.NativeLibraries;
import org.sluice.core.device.Placement;
import org.sluice.core.device.UnusableCardException;

/**
 * Puts each fit on the least busy card that its library can use, several to a card where memory allows. A card that turns
 * out not to work gets no more fits, and the one that found out starts again elsewhere.
 */
public final class GpuPlacement implements Placement {
    /** A guess at a fit's memory: a fixed part, and its rows with gradients, histograms or activations. */
    private static final long FIT_MEBIBYTES = 256;

    private static final long BYTES_PER_CELL = 32;
    /** A card's load is counted in this many parts, which every number of fits up to the most divides. */
    private static final int WHOLE_CARD = 12;

    private static final int MOST_FITS_ON_A_CARD = 4;

    private final DeviceChoice choice;
    private final Set<GpuLibrary> installed;
    private final Lazy<Gpus> gpus;
    private final Monitor monitor;
    private final Map<Device, Integer> loads = new HashMap<>();
    private final Map<Use, String> failures = new ConcurrentHashMap<>();

    private record Use(GpuLibrary library, Device card) {}

    /** The cards that an engine may use, or why there is none. */
    public record Verdict(List<Device> cards, String objection) {}

    public GpuPlacement(DeviceChoice choice, Set<GpuLibrary> installed, Supplier<Gpus> gpus, Monitor monitor) {
        this.choice = choice;
        this.installed = installed;
        this.gpus = new Lazy<>(gpus);
        this.monitor = monitor;
    }

    public Verdict verdict(Engine engine) {
        return choice.objection(engine, installed)
                .map(objection -> new Verdict(List.of(), objection))
                .orElseGet(() -> verdict(GpuLibrary.of(engine).orElseThrow()));
    }

    private Verdict verdict(GpuLibrary library) {
        List<Gpu> visible = gpus.get().visible();
        List<Device> suited = IntStream.range(0, visible.size())
                .filter(i -> library.objection(visible.get(i)).isEmpty())
                .mapToObj(Device::new)
                .toList();
        String objection = Stream.concat(
                        suited.stream().flatMap(card -> Stream.ofNullable(failures.get(new Use(library, card)))),
                        visible.stream().flatMap(gpu -> library.objection(gpu).stream()))
                .findFirst()
                .orElse(visible.isEmpty() ? "there is no GPU (" + gpus.get().whyNone() + ")" : "");
        // ND4J starts on every visible card.
        if (library == GpuLibrary.ND4J && !suited.isEmpty() && suited.size() < visible.size()) {
            return new Verdict(List.of(), objection + "; hide that card with CUDA_VISIBLE_DEVICES");
        }
        return new Verdict(
                suited.stream()
                        .filter(card -> !failures.containsKey(new Use(library, card)))
                        .toList(),
                objection);
    }

    @Override
    public void check(String model, Engine engine) {
        Verdict verdict = verdict(engine);
        if (!verdict.cards.isEmpty()) {
            NativeLibraries.expectGpu(engine);
            monitor.note(model + (engine == Engine.ND4J_SCORING ? " trains on the CPU and scores on " : " runs on ")
                    + verdict.cards.stream().map(Device::toString).collect(Collectors.joining(", ")) + ".");
            return;
        }
        choice.accept(model, verdict.objection);
        if (choice.objection(engine, installed).isEmpty()) {
            monitor.note(model + " runs on the CPU: " + verdict.objection + ".");
        }
    }

    @Override
    public int gpuSlots(Engine engine, long cells) {
        return engine == Engine.ND4J_SCORING
                ? 0
                : verdict(engine).cards.stream()
                        .mapToInt(card -> fitsOn(card, cells))
                        .sum();
    }

    @Override
    public <T> T run(Engine engine, Function<Device, T> fit) {
        return place(engine, card -> WHOLE_CARD, fit);
    }

    @Override
    public <T> T share(Engine engine, long cells, Function<Device, T> fit) {
        return place(engine, card -> WHOLE_CARD / fitsOn(card, cells), fit);
    }

    /** Half of the memory is left for the rows that stay on the card between fits. */
    private int fitsOn(Device card, long cells) {
        long room = gpus.get().visible().get(card.gpu()).freeMebibytes() / 2;
        return (int) Math.max(
                1, Math.min(MOST_FITS_ON_A_CARD, room / (FIT_MEBIBYTES + ((cells * BYTES_PER_CELL) >> 20))));
    }

    private <T> T place(Engine engine, Function<Device, Integer> load, Function<Device, T> fit) {
        while (true) {
            Device card = reserve(engine, load);
            if (!card.isGpu()) {
                // A searched parameter can change the engine that was checked, and cards can fail.
                choice.accept("a fit", verdict(engine).objection);
                return fit.apply(card);
            }
            try {
                return fit.apply(card);
            } catch (UnusableCardException e) {
                drop(engine, card, e.reason());
            } finally {
                release(card, load.apply(card));
            }
        }
    }

    private synchronized void drop(Engine engine, Device card, String reason) {
        if (failures.putIfAbsent(new Use(GpuLibrary.of(engine).orElseThrow(), card), reason) == null) {
            boolean last = verdict(engine).cards.isEmpty();
            if (!last || choice == DeviceChoice.AUTO) {
                monitor.note(reason + ". Its fits go to " + (last ? "the CPU." : "the other cards."));
            }
        }
    }

    /** Waits for room on a card, or gives the CPU if the engine has no card. */
    private synchronized Device reserve(Engine engine, Function<Device, Integer> load) {
        while (true) {
            List<Device> cards = verdict(engine).cards;
            if (cards.isEmpty()) {
                return Device.CPU;
            }
            Optional<Device> free = cards.stream()
                    .filter(card -> loads.getOrDefault(card, 0) + load.apply(card) <= WHOLE_CARD)
                    .min(Comparator.comparingInt(card -> loads.getOrDefault(card, 0)));
            if (free.isPresent()) {
                loads.merge(free.get(), load.apply(free.get()), Integer::sum);
                return free.get();
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for a GPU", e);
            }
        }
    }

    private synchronized void release(Device card, int load) {
        loads.merge(card, -load, Integer::sum);
        notifyAll();
    }
}
