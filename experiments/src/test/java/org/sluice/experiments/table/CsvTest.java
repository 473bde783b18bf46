package org.sluice.experiments.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CsvTest {
    @Test
    void everyFloatReadsBackAsItself() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 5000; i++) {
            float value = i % 2 == 0 ? random.nextInt(-9, 1 << random.nextInt(31)) : (float) random.nextGaussian();
            assertThat(Float.parseFloat(Csv.exact(value))).isEqualTo(value);
        }
        assertThat(new String[] {Csv.exact(80), Csv.exact(1e7f), Csv.exact(-0f), Csv.exact(Float.NaN)})
                .containsExactly("80.0", "1.0E7", "-0.0", "");
    }
}
