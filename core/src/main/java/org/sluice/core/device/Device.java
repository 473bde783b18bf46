package org.sluice.core.device;

/**
 * The CPU or one GPU.
 *
 * @param gpu the index among the visible GPUs, or -1 for the CPU
 */
public record Device(int gpu) {
    /** The CPU. */
    public static final Device CPU = new Device(-1);

    /** {@return whether it is a GPU} */
    public boolean isGpu() {
        return gpu >= 0;
    }

    /** The fault to raise when a library cannot use this GPU. */
    UnusableCardException refusal(String library, String cause) {
        return new UnusableCardException(library + " cannot use " + this + ": " + cause);
    }

    @Override
    public String toString() {
        return isGpu() ? "cuda:" + gpu : "cpu";
    }
}
