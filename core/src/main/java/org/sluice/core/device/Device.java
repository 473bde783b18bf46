package org.sluice.core.device;

/**
 * The CPU or one GPU.
 *
 * @param gpu the index among the visible GPUs, or -1 for the CPU
 */
public record Device(int gpu) {
    public static final Device CPU = new Device(-1);

    public boolean isGpu() {
        return gpu >= 0;
    }

    @Override
    public String toString() {
        return isGpu() ? "cuda:" + gpu : "cpu";
    }
}
