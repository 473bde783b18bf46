package org.sluice.core;

import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** This release of Sluice. */
public final class Release {
    private Release() {}

    public static String version() {
        return Uncheck.get(() -> IOUtils.resourceToString(
                        "org/sluice/core/version.txt", StandardCharsets.UTF_8, Release.class.getClassLoader()))
                .strip();
    }
}
