package org.sluice.core;

import java.math.BigDecimal;

/** Numbers as people write them: no exponent, and no zeros after the last digit that counts. */
public final class Decimals {
    private Decimals() {}

    public static String plain(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }

    /** The shortest text that reads back as this double. A value that is not finite gets Java's name for it. */
    public static String plain(double value) {
        return Double.isFinite(value) ? plain(BigDecimal.valueOf(value)) : Double.toString(value);
    }

    /** The same for a float, whose digits as a double would be noise. */
    public static String plain(float value) {
        return Float.isFinite(value) ? plain(new BigDecimal(Float.toString(value))) : Float.toString(value);
    }
}
