package org.sluice.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.InputException;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Settings;

class AxisTest {
    private static final Settings SETTINGS = Learner.of(new Threshold()).settings();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "idle | 4..7 | 4 5 6 7",
                "idle | 0, 100..220:50, 0 | 0 100 150 200",
                "idle | log:1..1000:4 | 1 10 100 1000",
                "cut | 0.1..0.3:0.1 | 0.1 0.2 0.3",
                "cut | log:1e-3..1:4 | 0.001 0.01 0.1 1.0",
                "mood | BAD,good | bad good"
            })
    void expandsListsAndRanges(String parameter, String text, String expected) {
        assertThat(Axis.of(SETTINGS, parameter, text).values()).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "idle | 7..4 | must run upwards",
                "idle | 1..5:0 | step above 0",
                "idle | 1..3:0.5 | must be a whole number",
                "idle | 1,,2 | must be a whole number",
                "idle | 1..b | write it as",
                "cut | 0..1 | give it a step",
                "cut | 0..1:1e-9 | more than 10000 values",
                "cut | log:0..1 | starts above 0",
                "cut | 0.5,2 | from 0 to 1",
                "cuts | 1 | Did you mean 'cut'"
            })
    void refusesABadSpace(String parameter, String text, String message) {
        assertThatThrownBy(() -> Axis.of(SETTINGS, parameter, text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPinnedParameterLeavesTheDefaultSpace() {
        assertThat(Axis.defaults(SETTINGS, Set.of())).extracting(Axis::name).containsExactly("cut");
        assertThat(Axis.defaults(SETTINGS, Set.of("cut"))).isEmpty();
    }
}
