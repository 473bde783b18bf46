package org.sluice.core.device;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.common.config.ND4JSystemProperties;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.MemoryWorkspaceManager;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * ND4J's start-up. It takes about a second, so only code that is about to use ND4J calls it. A process has one back
 * end, CPU or CUDA, which the first call decides.
 */
public final class Nd4jRuntime {
    private static final CardProof PROOF = new CardProof("ND4J", Nd4jRuntime::probe);
    private static boolean started;

    private Nd4jRuntime() {}

    /** Loads ND4J, quietly and once, for work on {@code device} from the calling thread. */
    public static void start(Device device) {
        NativeLibraries.chooseFolder();
        PROOF.require(device);
        load();
        Device used = deviceFor(device);
        if (used.isGpu()) {
            PROOF.require(used);
            Nd4j.getAffinityManager().unsafeSetDevice(used.gpu());
        }
    }

    /** Loads ND4J on the CPU unless it has started, for code that only hands ND4J's objects to its caller. */
    public static void load() {
        load(Device.CPU);
    }

    /** Does some ND4J work on the calling thread alone, and then frees the workspaces that it made. */
    public static <T> T run(Device device, Supplier<T> work) {
        start(device);
        return PROOF.watch(deviceFor(device), () -> alone(work));
    }

    private static void probe(Device card) {
        load(card);
        if (!deviceFor(card).isGpu()) {
            throw new IllegalStateException("this process has started its CPU back end");
        }
        Nd4j.getAffinityManager().unsafeSetDevice(card.gpu());
        requireRightProduct();
    }

    static void requireRightProduct() {
        try (INDArray row = Nd4jBatches.upload(new float[] {1, 2}, 1);
                INDArray column = Nd4jBatches.upload(new float[] {3, 4}, 2)) {
            // The product is cuBLAS's work, and the sum ND4J's own.
            if (Nd4jBatches.download(row.mmul(column).addi(1))[0] != 12) {
                throw new IllegalStateException("it gave a wrong product");
            }
        }
    }

    private static <T> T alone(Supplier<T> work) {
        MemoryWorkspaceManager workspaces = Nd4j.getWorkspaceManager();
        Set<String> earlier = workspaces.getAllWorkspacesForCurrentThread().stream()
                .map(MemoryWorkspace::getId)
                .collect(Collectors.toSet());
        Nd4jThreads threads = Nd4jThreads.limit();
        try {
            return work.get();
        } finally {
            threads.restore();
            // Not destroyAllWorkspacesForCurrentThread: that takes the host's too, and forces a full collection.
            for (MemoryWorkspace workspace : workspaces.getAllWorkspacesForCurrentThread()) {
                if (!earlier.contains(workspace.getId())) {
                    workspaces.destroyWorkspace(workspace);
                }
            }
        }
    }

    /** Where ND4J, once started, really runs work meant for {@code wanted}. */
    public static Device deviceFor(Device wanted) {
        return Nd4j.getEnvironment().isCPU() ? Device.CPU : new Device(Math.max(0, wanted.gpu()));
    }

    /** The BLAS library that ND4J, once started, multiplies with. */
    public static String blas() {
        return Nd4j.factory().blas().getBlasVendor().name();
    }

    private static synchronized void load(Device device) {
        if (started) {
            return;
        }
        NativeLibraries.chooseFolder();
        System.setProperty(ND4JSystemProperties.LOG_INITIALIZATION, "false");
        System.setProperty(ND4JSystemProperties.ND4J_IGNORE_AVX, "true");
        // The check walks the whole class path.
        System.setProperty(ND4JSystemProperties.VERSION_CHECK_PROPERTY, "false");
        // DL4J would leave a dump in the working folder for each fit that runs out of memory, and a search goes on.
        System.setProperty("org.deeplearning4j.crash.reporting.enabled", "false");
        if (device.isGpu()) {
            CudaRuntime.openEveryCard();
        } else {
            ND4JClassLoading.setNd4jClassloader(new WithoutCuda(ND4JClassLoading.getNd4jClassloader()));
        }
        Nd4j.getEnvironment();
        started = true;
    }

    /**
     * ND4J prefers its CUDA back end even on a card that it has no code for, and takes another order only from the
     * environment, which Java cannot set. So that back end's service files are hidden from it.
     */
    private static final class WithoutCuda extends ClassLoader {
        WithoutCuda(ClassLoader parent) {
            super(parent);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return Collections.enumeration(Collections.list(super.getResources(name)).stream()
                    .filter(url -> !url.getPath().matches(".*nd4j-cuda[^/]*\\.jar!.*"))
                    .toList());
        }
    }
}
