package org.sluice.core.device;

import org.nd4j.common.config.ND4JSystemProperties;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/**
 * ND4J's start-up. It takes about a second, so only code that is about to use ND4J calls it.
 *
 * <p>OpenMP and BLAS get one thread, that of their caller. Their thread counts belong to the whole process, so any
 * other number would break the budget of fits that run side by side; on networks of Sluice's size one is also faster.
 */
public final class Nd4jRuntime {
    private static boolean started;

    private Nd4jRuntime() {}

    /** Loads ND4J, quietly and once, for work on {@code device} from the calling thread. */
    public static synchronized void start(Device device) {
        if (!started) {
            System.setProperty(ND4JSystemProperties.LOG_INITIALIZATION, "false");
            System.setProperty(ND4JSystemProperties.ND4J_IGNORE_AVX, "true");
            // The check walks the whole class path.
            System.setProperty(ND4JSystemProperties.VERSION_CHECK_PROPERTY, "false");
            Nd4j.getEnvironment().setMaxMasterThreads(1);
            if (Nd4j.getEnvironment().isCPU()) {
                NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
                Nd4j.factory().blas().setMaxThreads(1);
            }
            started = true;
        }
        if (deviceFor(device).isGpu()) {
            Nd4j.getAffinityManager().unsafeSetDevice(device.gpu());
        }
    }

    /** Where ND4J, once started, really runs work meant for {@code wanted}. */
    public static Device deviceFor(Device wanted) {
        return Nd4j.getEnvironment().isCPU() ? Device.CPU : new Device(Math.max(0, wanted.gpu()));
    }
}
