package org.sluice.core;

/** Kernels need an incubating module, which Java leaves out unless asked. */
public final class VectorApi {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    private VectorApi() {}

    /** Call before touching a kernel, to give the remedy in place of a NoClassDefFoundError. */
    public static void require() {
        if (!PRESENT) {
            throw new InputException("Sluice needs the Vector API. Start Java with --add-modules=jdk.incubator.vector"
                    + " (in an IDE, add it to the VM options).");
        }
    }
}
