package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassTourTest {
    /** The launcher would only go without its record, and start more slowly. */
    @Test
    void everyCommandOfTheTourWorks(@TempDir Path folder) {
        assertThat(ClassTour.walk(folder)).isZero();
    }
}
