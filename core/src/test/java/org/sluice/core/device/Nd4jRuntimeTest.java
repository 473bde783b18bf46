package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.core.InputException;

class Nd4jRuntimeTest {
    @Test
    void refusesAGpuWithoutItsCudaBackEnd() {
        Nd4jRuntime.start(Device.CPU);

        assertThatThrownBy(() -> Nd4jRuntime.start(new Device(0)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot use cuda:0");
    }

    @Test
    void startsOnOneThreadOfTheCpu() {
        Nd4jRuntime.start(Device.CPU);
        assertThat(Nd4j.ones(2, 3).mmul(Nd4j.ones(3, 1)).toFloatVector()).containsExactly(3, 3);
        assertThat(Nd4j.getEnvironment().maxMasterThreads()).isEqualTo(1);
        assertThat(org.bytedeco.openblas.global.openblas.blas_get_num_threads()).isEqualTo(1);
        assertThat(Nd4jRuntime.deviceFor(new Device(0))).isEqualTo(Device.CPU);
    }
}
