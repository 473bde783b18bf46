package org.sluice.experiments.device;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Placement;

/** Puts each fit on the least busy card that its library can use, several to a card where memory allows. */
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
        List<Device> usable = IntStream.range(0, visible.size())
                .filter(i -> library.objection(visible.get(i)).isEmpty())
                .mapToObj(Device::new)
                .toList();
        String objection = visible.stream()
                .flatMap(gpu -> library.objection(gpu).stream())
                .findFirst()
                .orElse(visible.isEmpty() ? "there is no GPU (" + gpus.get().whyNone() + ")" : "");
        // ND4J starts on every visible card.
        return library == GpuLibrary.ND4J && !usable.isEmpty() && usable.size() < visible.size()
                ? new Verdict(List.of(), objection + "; hide that card with CUDA_VISIBLE_DEVICES")
                : new Verdict(usable, objection);
    }

    @Override
    public void check(String model, Engine engine) {
        Verdict verdict = verdict(engine);
        if (!verdict.cards.isEmpty()) {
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
        Verdict verdict = verdict(engine);
        if (verdict.cards.isEmpty()) {
            // A searched parameter can change the engine that was checked.
            choice.accept("a candidate", verdict.objection);
            return fit.apply(Device.CPU);
        }
        Device card = reserve(verdict.cards, load);
        try {
            return fit.apply(card);
        } finally {
            release(card, load.apply(card));
        }
    }

    private synchronized Device reserve(List<Device> cards, Function<Device, Integer> load) {
        while (true) {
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
