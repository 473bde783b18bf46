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

    /** Runs a fit on a device that suits its engine, once there is room on one. */
    <T> T run(Engine engine, Function<Device, T> fit);
}
