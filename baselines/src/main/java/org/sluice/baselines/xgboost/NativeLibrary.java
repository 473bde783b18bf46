package org.sluice.baselines.xgboost;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ml.dmlc.xgboost4j.java.XGBoostJNI;
import org.apache.commons.lang3.SystemUtils;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.NativeLibraries;

/**
 * Loads XGBoost's native library in place of its own loader, which writes a new temporary copy for each process. The CUDA
 * build of Sluice has two, and a process loads one: the GPU build opens card 0 after every call, even for work on the CPU.
 */
final class NativeLibrary {
    private static boolean loaded;
    private static boolean passedOverGpuBuild;

    private NativeLibrary() {}

    @SuppressWarnings("restricted") // The launcher enables native access.
    static synchronized void load(Device first) {
        if (loaded) {
            return;
        }
        try {
            Field initialized =
                    Class.forName("ml.dmlc.xgboost4j.java.NativeLibLoader").getDeclaredField("initialized");
            initialized.setAccessible(true);
            List<URL> builds =
                    Collections.list(XGBoostJNI.class.getClassLoader().getResources(resource()));
            Optional<URL> build = choose(builds, NativeLibraries.needsGpuBuild(Engine.XGBOOST, first));
            // Otherwise the host program has loaded it, or XGBoost's loader will say what this platform lacks.
            if (!initialized.getBoolean(null) && build.isPresent()) {
                System.load(NativeLibraries.unpacked(build.get()).toString());
                initialized.setBoolean(null, true);
                passedOverGpuBuild = !isForGpu(build.get()) && builds.stream().anyMatch(NativeLibrary::isForGpu);
            }
            loaded = true;
        } catch (ReflectiveOperationException | IOException e) {
            throw NativeTraining.failure(e);
        }
    }

    /** Whether there is a GPU build, and it is too late to load it. */
    static synchronized boolean passedOverGpuBuild() {
        return passedOverGpuBuild;
    }

    /** The build of the wanted kind, or else the other. */
    static Optional<URL> choose(List<URL> builds, boolean gpu) {
        return builds.stream().max(Comparator.comparing(build -> isForGpu(build) == gpu));
    }

    private static boolean isForGpu(URL build) {
        return build.getPath().matches(".*xgboost4j[^/]*-gpu[^/]*\\.jar!.*");
    }

    private static String resource() {
        String system = SystemUtils.IS_OS_MAC ? "macos" : SystemUtils.IS_OS_WINDOWS ? "windows" : "linux";
        String processor = SystemUtils.OS_ARCH.replace("amd64", "x86_64");
        String usual = "/lib/" + system + "/" + processor + "/" + System.mapLibraryName("xgboost4j");
        return System.getProperty("xgboostruntime.native.xgboost4j", usual).substring(1);
    }
}
