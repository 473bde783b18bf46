package org.sluice.core.learn;

import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.param.Settings;

/** The algorithms that a class loader offers, by name. They are found on first use, so a bad plug-in breaks no class. */
final class AlgorithmCatalog {
    static final AlgorithmCatalog INSTALLED =
            new AlgorithmCatalog(Thread.currentThread().getContextClassLoader());

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,60}");

    private final ClassLoader loader;
    private @Nullable Map<String, Algorithm> byName;
    private boolean finding;

    AlgorithmCatalog(@Nullable ClassLoader loader) {
        this.loader = loader == null ? ClassLoader.getSystemClassLoader() : loader;
    }

    static boolean isUsable(@Nullable String name) {
        return name != null && NAME.matcher(name).matches() && !name.equalsIgnoreCase(Settings.PREPARATION);
    }

    /** The name that options, results and model files know the algorithm by. */
    static String nameOf(Algorithm algorithm) {
        String name = algorithm.name();
        if (!isUsable(name)) {
            throw new InputException(origin(algorithm) + " is named '" + name
                    + "', which cannot name a model. Use up to 60 letters, digits, - and _, and not '"
                    + Settings.PREPARATION + "'.");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    List<String> names() {
        return List.copyOf(byName().keySet());
    }

    Algorithm named(String name) {
        Algorithm algorithm = byName().get(name.strip().toLowerCase(Locale.ROOT));
        if (algorithm == null) {
            throw new UnknownModelException(name, names());
        }
        return algorithm;
    }

    private synchronized Map<String, Algorithm> byName() {
        if (finding) {
            throw new IllegalStateException(
                    "An algorithm cannot look up others while it is being made. Do that in fit");
        }
        if (byName == null) {
            finding = true;
            try {
                byName = find();
            } finally {
                finding = false;
            }
        }
        return byName;
    }

    private Map<String, Algorithm> find() {
        Map<String, Algorithm> found = new TreeMap<>();
        try {
            for (Algorithm algorithm : ServiceLoader.load(Algorithm.class, loader)) {
                requireOneVersion(algorithm.getClass());
                String name = nameOf(algorithm);
                Algorithm other = found.put(name, algorithm);
                if (other != null) {
                    throw new InputException("Two models are named '" + name + "': " + origin(other) + " and "
                            + origin(algorithm) + ". Rename or remove one.");
                }
            }
        } catch (ServiceConfigurationError | LinkageError | IOException e) {
            String cause = e.getCause() == null ? "" : " (" + ExceptionUtils.getRootCauseMessage(e) + ")";
            throw new InputException(
                    "A plug-in cannot be loaded: " + ExceptionUtils.getMessage(e) + cause
                            + ". Check its jar and the META-INF/services/" + Algorithm.class.getName()
                            + " in it, or take it off the class path and SLUICE_PLUGINS.",
                    e);
        }
        return found;
    }

    /** Of two builds of one plug-in, the service loader sees only the first. */
    private void requireOneVersion(Class<?> type) throws IOException {
        List<URL> copies = Collections.list(loader.getResources(type.getName().replace('.', '/') + ".class"));
        for (int i = 1; i < copies.size(); i++) {
            if (!Arrays.equals(IOUtils.toByteArray(copies.getFirst()), IOUtils.toByteArray(copies.get(i)))) {
                throw new InputException("There are two versions of " + type.getName() + ": " + copies.getFirst()
                        + " and " + copies.get(i) + ". Remove one.");
            }
        }
    }

    private static String origin(Algorithm algorithm) {
        Class<?> type = algorithm.getClass();
        return type.getName()
                + Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                        .map(CodeSource::getLocation)
                        .map(jar -> " in " + jar.getPath())
                        .orElse("");
    }
}
