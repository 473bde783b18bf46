package org.sluice.experiments.device;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sluice.core.device.Engine;

/** The GPU builds of the native libraries, and the cards and drivers that their code runs on. */
public enum GpuLibrary {
    /** Built with CUDA 11.6 for sm_37 to sm_86, without PTX. Code for sm_86 runs on 8.9 too. Driver 510 came with CUDA 11.6. */
    ND4J("ND4J", "org/nd4j/linalg/jcublas/JCublasBackend.class", 37, 89, 510),
    /** Built with CUDA 13.3 for sm_75 to sm_120. */
    XGBOOST("XGBoost", "ml/dmlc/xgboost4j/java/CudfColumn.class", 75, 129, 580);

    private final String title;
    private final String marker;
    private final int oldestCard;
    private final int newestCard;
    private final int oldestDriver;

    GpuLibrary(String title, String marker, int oldestCard, int newestCard, int oldestDriver) {
        this.title = title;
        this.marker = marker;
        this.oldestCard = oldestCard;
        this.newestCard = newestCard;
        this.oldestDriver = oldestDriver;
    }

    /** Those on the class path. */
    public static Set<GpuLibrary> installed() {
        return Arrays.stream(values())
                .filter(library -> GpuLibrary.class.getClassLoader().getResource(library.marker) != null)
                .collect(Collectors.toSet());
    }

    static Optional<GpuLibrary> of(Engine engine) {
        return switch (engine) {
            case JAVA -> Optional.empty();
            case ND4J, ND4J_SCORING -> Optional.of(ND4J);
            case XGBOOST -> Optional.of(XGBOOST);
        };
    }

    /** Why this library cannot use the card, if it cannot. */
    Optional<String> objection(Gpu gpu) {
        if (gpu.capability() < oldestCard || gpu.capability() > newestCard) {
            return Optional.of(String.format(
                    "%s has code for compute capability %s to %s, and the %s has %s",
                    title,
                    Gpu.capabilityText(oldestCard),
                    Gpu.capabilityText(newestCard),
                    gpu.name(),
                    Gpu.capabilityText(gpu.capability())));
        }
        return gpu.driverSeries() < oldestDriver
                ? Optional.of(title + " needs driver " + oldestDriver + " or newer, and this is " + gpu.driver())
                : Optional.empty();
    }
}
