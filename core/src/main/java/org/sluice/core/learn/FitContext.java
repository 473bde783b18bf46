package org.sluice.core.learn;

import org.sluice.core.Monitor;
import org.sluice.core.device.Device;

/**
 * What a fit gets beside its rows and settings. Its thread budget is {@link org.sluice.core.Parallel}'s.
 *
 * @param seed decides every random choice
 * @param device where to fit
 * @param monitor gets progress, and notes on anything left out or assumed
 */
public record FitContext(long seed, Device device, Monitor monitor) {
    /**
     * {@return a context on the CPU that reports to nobody}
     * @param seed decides every random choice
     */
    public static FitContext of(long seed) {
        return new FitContext(seed, Device.CPU, Monitor.SILENT);
    }

    /**
     * {@return this context with another seed}
     * @param other the new seed
     */
    public FitContext withSeed(long other) {
        return new FitContext(other, device, monitor);
    }
}
