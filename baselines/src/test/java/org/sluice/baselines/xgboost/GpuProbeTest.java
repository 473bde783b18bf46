package org.sluice.baselines.xgboost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Learner;

class GpuProbeTest {
    private static final Device CARD = new Device(0);
    private static final String ON_A_GPU =
            "Check failed: ctx->IsCPU(): The `exact` tree method is not supported on GPU.";
    private static final String BUSY = "cudaErrorDevicesUnavailable: CUDA-capable device(s) is/are busy or unavailable";

    @BeforeAll
    static void load() {
        Learner.named("xgboost").start(Device.CPU);
    }

    private static float[] fail(String message) {
        throw new IllegalStateException(message);
    }

    private static GpuProbe.Fit card(String onExact, Supplier<float[]> onHist) {
        return (device, method) -> method.equals("exact") ? fail(onExact) : onHist.get();
    }

    @Test
    void aCardThatFitsAsTheCpuDoesIsProven() {
        assertThatCode(() -> GpuProbe.prove(CARD, card(ON_A_GPU, () -> GpuProbe.fitTwoRows(Device.CPU, "hist"))))
                .doesNotThrowAnyException();
    }

    @Test
    void noOtherErrorOrAnswerIsProof() {
        assertThatThrownBy(() -> GpuProbe.prove(CARD, card(BUSY, () -> new float[] {0, 1})))
                .hasMessage(BUSY);
        assertThatThrownBy(() -> GpuProbe.prove(CARD, card(ON_A_GPU, () -> fail("no kernel image"))))
                .hasMessage("no kernel image");
        assertThatThrownBy(() -> GpuProbe.prove(CARD, card(ON_A_GPU, () -> new float[] {Float.NaN, 1})))
                .hasMessageContaining("wrong answers");
        assertThatThrownBy(() -> GpuProbe.prove(CARD, GpuProbe::fitTwoRows)).hasMessageContaining("no such card");
    }

    @Test
    void workOnTheCpuTakesTheCpuBuildWhereThereIsOne() throws IOException {
        URL cpu = URI.create("jar:file:/my-gpu/xgboost4j_2.12-3.4.0.jar!/lib/x.so")
                .toURL();
        URL gpu = URI.create("jar:file:/lib/xgboost4j-spark-gpu_2.12-3.4.0.jar!/lib/x.so")
                .toURL();

        for (List<URL> both : List.of(List.of(cpu, gpu), List.of(gpu, cpu))) {
            assertThat(NativeLibrary.choose(both, false)).containsSame(cpu);
            assertThat(NativeLibrary.choose(both, true)).containsSame(gpu);
        }
        assertThat(NativeLibrary.choose(List.of(gpu), false)).containsSame(gpu);
    }
}
