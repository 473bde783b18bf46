package org.sluice.experiments.device;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One card, as its driver lists it.
 *
 * @param capability the compute capability times ten: 75 for 7.5
 * @param freeMebibytes 0 where it is unknown
 */
public record Gpu(String index, String uuid, String name, int capability, long freeMebibytes, String driver) {
    static final String FIELDS = "index,uuid,name,compute_cap,memory.free,driver_version";
    private static final Pattern LINE =
            Pattern.compile("(\\d+), (\\S+), (.+), (\\d{1,2})\\.(\\d), (?:(\\d{1,9})|\\[.*]), (\\d{1,9}\\.[\\d.]+)");

    /** Reads a line of {@link #FIELDS}. */
    static Optional<Gpu> parse(String line) {
        Matcher fields = LINE.matcher(line.strip());
        return fields.matches()
                ? Optional.of(new Gpu(
                        fields.group(1),
                        fields.group(2),
                        fields.group(3),
                        Integer.parseInt(fields.group(4) + fields.group(5)),
                        fields.group(6) == null ? 0 : Long.parseLong(fields.group(6)),
                        fields.group(7)))
                : Optional.empty();
    }

    int driverSeries() {
        return Integer.parseInt(driver.substring(0, driver.indexOf('.')));
    }

    /** A MIG instance of this card, whose share of the memory the listing does not give. */
    Gpu slice() {
        return new Gpu(index, uuid, name + " (MIG)", capability, 0, driver);
    }

    /** A compute capability as NVIDIA writes it. */
    static String capabilityText(int capability) {
        return capability / 10 + "." + capability % 10;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s, compute capability %s, driver %s, %s",
                name,
                capabilityText(capability),
                driver,
                freeMebibytes == 0 ? "free memory unknown" : String.format(Locale.ROOT, "%,d MiB free", freeMebibytes));
    }
}
