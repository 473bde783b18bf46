package org.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    @Test
    void numbersHaveNoExponentAndNoNoise() {
        assertThat(Decimals.plain(1e-4)).isEqualTo("0.0001");
        assertThat(Decimals.plain(1e8)).isEqualTo("100000000");
        assertThat(Decimals.plain(0.1f)).isEqualTo("0.1");
        assertThat(Decimals.plain(Float.NEGATIVE_INFINITY)).isEqualTo("-Infinity");
    }

    @Test
    void everyNumberReadsBackAsItself() {
        new SplittableRandom(1).longs(2000).forEach(bits -> {
            double wide = Double.longBitsToDouble(bits);
            float narrow = Float.intBitsToFloat((int) bits);
            assertThat(Double.valueOf(Decimals.plain(wide))).isEqualTo(Double.valueOf(wide));
            assertThat(Float.valueOf(Decimals.plain(narrow))).isEqualTo(Float.valueOf(narrow));
        });
    }
}
