package org.sluice.core.device;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Loader;
import org.sluice.core.InputException;

/**
 * Which build of a native library this process loads, and where it is unpacked. That is JavaCPP's cache, which many
 * processes can fill at once, and which {@code SLUICE_SCRATCH} moves.
 */
public final class NativeLibraries {
    private static final String SCRATCH = "SLUICE_SCRATCH";
    private static final String CACHE_PROPERTY = "org.bytedeco.javacpp.cachedir";
    private static final Set<Engine> ON_GPU = ConcurrentHashMap.newKeySet();

    private NativeLibraries() {}

    /** Says that fits of this engine will get a card, although its first may be on the CPU. */
    public static void expectGpu(Engine engine) {
        ON_GPU.add(engine);
    }

    /** Whether a library that first starts on this device loads its GPU build, which takes memory on a card. */
    public static boolean needsGpuBuild(Engine engine, Device first) {
        return first.isGpu() || ON_GPU.contains(engine);
    }

    /** The folder of the unpacked libraries. */
    public static Path folder() {
        chooseFolder();
        try {
            return Loader.getCacheDir().toPath();
        } catch (IOException e) {
            throw cannotUnpack(e);
        }
    }

    /** A library in a jar as a file, which is written only if no process has done so. */
    public static Path unpacked(URL library) {
        chooseFolder();
        try {
            return Loader.cacheResource(library).toPath();
        } catch (IOException e) {
            throw cannotUnpack(e);
        }
    }

    /** JavaCPP reads its property once, when it first loads a library. */
    static void chooseFolder() {
        String scratch = System.getenv().getOrDefault(SCRATCH, "");
        if (!scratch.isEmpty() && System.getProperty(CACHE_PROPERTY) == null) {
            System.setProperty(CACHE_PROPERTY, ownFolder(Path.of(scratch)).toString());
        }
    }

    /** Scratch space is often shared, and what lies in this folder gets run, so only its owner may write there. */
    static Path ownFolder(Path scratch) {
        Path folder = scratch.toAbsolutePath().resolve("sluice-native-" + System.getProperty("user.name"));
        try {
            PosixFileAttributeView access =
                    Files.getFileAttributeView(Files.createDirectories(folder), PosixFileAttributeView.class);
            if (access != null) {
                access.setPermissions(PosixFilePermissions.fromString("rwx------"));
            }
            return folder;
        } catch (IOException e) {
            throw new InputException(SCRATCH + " must name a folder that you can write in, and " + e, e);
        }
    }

    private static UncheckedIOException cannotUnpack(IOException e) {
        return new UncheckedIOException(
                "Cannot unpack a native library: " + e + ". Set " + SCRATCH + " to a folder with room.", e);
    }
}
