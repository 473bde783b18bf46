package org.sluice.core.device;

import java.util.function.Function;

/** Gives each fit a device. Thread-safe. */
public interface Placement {
    Placement CPU = new Placement() {
        @Override
        public <T> T run(Engine engine, Function<Device, T> fit) {
            return fit.apply(Device.CPU);
        }
    };

    /** Refuses, before any work starts, a model that cannot run where the user demanded. */
    default void check(String model, Engine engine) {}

    /** How many fits on this many training values the GPUs hold at once; 0 if the engine fits on the CPU. */
    default int gpuSlots(Engine engine, long cells) {
        return 0;
    }

    /** Runs a fit on a device that suits its engine, once it can have one to itself. */
    <T> T run(Engine engine, Function<Device, T> fit);

    /** Runs a fit on this many training values beside others, once there is room on a device. */
    default <T> T share(Engine engine, long cells, Function<Device, T> fit) {
        return run(engine, fit);
    }
}
