package org.sluice.core.learn;

import org.sluice.core.Monitor;
import org.sluice.core.device.Device;

/** What a fit gets beside its rows and settings. Its thread budget is {@link org.sluice.core.Parallel}'s. */
public record FitContext(long seed, Device device, Monitor monitor) {
    /** On the CPU, reporting to nobody. */
    public static FitContext of(long seed) {
        return new FitContext(seed, Device.CPU, Monitor.SILENT);
    }

    public FitContext withSeed(long other) {
        return new FitContext(other, device, monitor);
    }
}
