package org.sluice.experiments.device;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.sluice.experiments.process.Program;

/**
 * The cards that CUDA will show this process, in its order. Finding them loads no native code.
 *
 * @param whyNone what to tell the user if there is no card
 */
public record Gpus(List<Gpu> visible, String whyNone) {
    private static final String VISIBLE = "CUDA_VISIBLE_DEVICES";

    public static Gpus find() {
        return Program.run(List.of("nvidia-smi", "--query-gpu=" + Gpu.FIELDS, "--format=csv,noheader,nounits"))
                .map(listing -> listing.succeeded()
                        ? of(listing.out(), System.getenv())
                        : none("nvidia-smi failed: " + listing.complaint()))
                .orElseGet(() -> none("nvidia-smi is not installed"));
    }

    /** Applies CUDA's environment variables to a listing from nvidia-smi. */
    static Gpus of(String listing, Map<String, String> environment) {
        List<String> lines = listing.lines().filter(line -> !line.isBlank()).toList();
        List<Gpu> all = lines.stream().flatMap(line -> Gpu.parse(line).stream()).toList();
        if (all.isEmpty() || all.size() < lines.size()) {
            return none("nvidia-smi lists no card, or one that it cannot describe");
        }
        String chosen = environment.get(VISIBLE);
        boolean byUuid = chosen != null && chosen.strip().matches("(GPU|MIG)-.*");
        if (all.stream().map(Gpu::name).distinct().count() > 1
                && !byUuid
                && !"PCI_BUS_ID".equals(environment.get("CUDA_DEVICE_ORDER"))) {
            return none(
                    "the cards differ, and CUDA numbers them as nvidia-smi does only with CUDA_DEVICE_ORDER=PCI_BUS_ID");
        }
        return chosen == null
                ? new Gpus(all, "")
                : new Gpus(select(all, chosen), VISIBLE + "='" + chosen + "' names none of the cards");
    }

    /** As CUDA does, this stops at the first entry that names no card, and takes a repeated card for a fault. */
    private static List<Gpu> select(List<Gpu> all, String chosen) {
        if (chosen.strip().startsWith("MIG-")) {
            return List.of(all.getFirst().slice());
        }
        List<Gpu> named = Arrays.stream(chosen.split(","))
                .map(String::strip)
                .map(entry -> all.stream()
                        .filter(gpu -> gpu.index().equals(entry)
                                || (entry.startsWith("GPU-") && gpu.uuid().startsWith(entry)))
                        .toList())
                .takeWhile(matches -> matches.size() == 1)
                .map(matches -> matches.getFirst())
                .toList();
        return new HashSet<>(named).size() == named.size() ? named : List.of();
    }

    private static Gpus none(String why) {
        return new Gpus(List.of(), why);
    }
}
