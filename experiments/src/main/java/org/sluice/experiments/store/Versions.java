package org.sluice.experiments.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.sluice.core.Release;

/** The versions of Sluice, Java and the libraries that do the arithmetic. */
public final class Versions {
    private Versions() {}

    public static Map<String, String> current() {
        Properties built = new Properties();
        try (InputStream in = Versions.class.getResourceAsStream("/org/sluice/versions.properties")) {
            built.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> versions = new TreeMap<>(Map.of(
                "sluice",
                Release.version(),
                "java",
                Runtime.version().toString(),
                "system",
                System.getProperty("os.name") + " " + System.getProperty("os.arch")));
        built.stringPropertyNames().forEach(name -> versions.put(name, built.getProperty(name)));
        return versions;
    }
}
