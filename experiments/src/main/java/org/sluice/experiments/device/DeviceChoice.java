package org.sluice.experiments.device;

import java.util.Optional;
import java.util.Set;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Names;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Placement;

/** {@code --device}. */
public enum DeviceChoice {
    AUTO,
    CPU,
    CUDA;

    public static DeviceChoice named(String name) {
        return Names.constant("device", name, DeviceChoice.class);
    }

    /** A placement on this machine. It looks for cards only once a model could use one. */
    public Placement placement(Monitor monitor) {
        return this == CPU ? Placement.CPU : new GpuPlacement(this, GpuLibrary.installed(), Gpus::find, monitor);
    }

    /** Why this engine stays on the CPU with these libraries, whatever the cards; empty if it wants a card. */
    public Optional<String> objection(Engine engine, Set<GpuLibrary> installed) {
        if (engine == Engine.JAVA) {
            return Optional.of("it has no GPU code");
        } else if (this == CPU) {
            return Optional.of("--device cpu was given");
        } else if (!installed.contains(GpuLibrary.of(engine).orElseThrow())) {
            return Optional.of("this build has no GPU libraries ('mvn package -Pcuda' makes one that has)");
        }
        return this == AUTO && engine == Engine.ND4J_SCORING
                ? Optional.of("it trains on the CPU, and scores on a GPU only with --device cuda")
                : Optional.empty();
    }

    /** Refuses a model that stays on the CPU for this reason, if the user demanded a GPU. */
    public void accept(String model, String objection) {
        if (this == CUDA) {
            throw new InputException("--device cuda was given, but " + model + " cannot use a GPU: " + objection
                    + ". With --device auto it runs on the CPU.");
        }
    }
}
