package org.sluice.experiments.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.device.CardProof;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.Tables;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.search.Shard;

/** The listings are written in nvidia-smi's format. */
@Timeout(60)
class GpuPlacementTest {
    private static final Map<String, String> CARDS = Map.of(
            "K80", "Tesla K80, 3.7, 11441, 470.256.02",
            "V100", "Tesla V100-SXM2-32GB, 7.0, 32494, 580.65.06",
            "T4", "Tesla T4, 7.5, 14913, 580.65.06",
            "busy T4", "Tesla T4, 7.5, 300, 580.65.06",
            "A100", "NVIDIA A100-SXM4-80GB, 8.0, 81153, 580.65.06",
            "old A100", "NVIDIA A100-SXM4-80GB, 8.0, 81153, 535.183.01",
            "4090", "NVIDIA GeForce RTX 4090, 8.9, 24080, 580.82",
            "H100", "NVIDIA H100 80GB HBM3, 9.0, 81079, 580.65.06",
            "GB10", "NVIDIA GB10, 12.1, [N/A], 580.95.05");
    private static final Set<GpuLibrary> BOTH = Set.of(GpuLibrary.values());

    private final List<String> notes = new ArrayList<>();

    private static String listing(String... cards) {
        return IntStream.range(0, cards.length)
                .mapToObj(i -> i + ", GPU-" + i + "f1e2d3c-0000-1111-2222-333344445555, " + CARDS.get(cards[i]) + "\n")
                .collect(Collectors.joining());
    }

    private GpuPlacement on(DeviceChoice choice, String... cards) {
        return new GpuPlacement(
                choice, BOTH, () -> Gpus.of(listing(cards), Map.of("CUDA_DEVICE_ORDER", "PCI_BUS_ID")), notes::add);
    }

    @ParameterizedTest
    @CsvSource({
        "K80, cpu, cpu",
        "V100, cuda:0, cpu",
        "T4, cuda:0, cuda:0",
        "A100, cuda:0, cuda:0",
        "old A100, cuda:0, cpu",
        "4090, cuda:0, cuda:0",
        "H100, cpu, cuda:0",
        "GB10, cpu, cuda:0"
    })
    void eachLibraryGetsTheCardsThatItHasCodeFor(String card, String nd4j, String xgboost) {
        Placement placement = on(DeviceChoice.AUTO, card);

        assertThat(placement.run(Engine.ND4J, Device::toString)).isEqualTo(nd4j);
        assertThat(placement.run(Engine.XGBOOST, Device::toString)).isEqualTo(xgboost);
        assertThat(placement.run(Engine.JAVA, Device::toString)).isEqualTo("cpu");
        assertThat(placement.run(Engine.ND4J_SCORING, Device::toString)).isEqualTo("cpu");
    }

    @Test
    void autoSaysWhyAModelStaysOffAnH100AndCudaRefusesIt() {
        on(DeviceChoice.AUTO, "H100").check("mlp", Engine.ND4J);
        on(DeviceChoice.AUTO, "H100").check("xgboost", Engine.XGBOOST);

        assertThat(notes)
                .containsExactly(
                        "mlp runs on the CPU: ND4J has code for compute capability 3.7 to 8.9, and the NVIDIA H100 80GB HBM3 has 9.0.",
                        "xgboost runs on cuda:0.");
        assertThatThrownBy(() -> on(DeviceChoice.CUDA, "H100").check("mlp", Engine.ND4J))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has 9.0");
        assertThatThrownBy(() -> on(DeviceChoice.CUDA, "old A100").check("xgboost", Engine.XGBOOST))
                .hasMessageContaining("driver 580");
        assertThatThrownBy(() -> on(DeviceChoice.CUDA, "T4").check("rf", Engine.JAVA))
                .hasMessageContaining("no GPU code");
        assertThatThrownBy(() -> on(DeviceChoice.CUDA).check("mlp", Engine.ND4J))
                .hasMessageContaining("there is no GPU");
        assertThat(on(DeviceChoice.CUDA, "T4").run(Engine.ND4J_SCORING, Device::toString))
                .isEqualTo("cuda:0");
    }

    @Test
    void mixedCardsServeXgboostOneByOneButNd4jOnlyAllTogether() {
        GpuPlacement placement = on(DeviceChoice.AUTO, "V100", "H100");

        assertThat(placement.verdict(Engine.XGBOOST).cards()).containsExactly(new Device(1));
        assertThat(placement.verdict(Engine.ND4J).cards()).isEmpty();
        assertThat(placement.verdict(Engine.ND4J).objection()).contains("CUDA_VISIBLE_DEVICES");
        assertThat(Gpus.of(listing("V100", "H100"), Map.of()).whyNone()).contains("PCI_BUS_ID");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2,0|2 0",
                "1,-1,0|1",
                "0,7,1|0",
                "''|''",
                "NoDevFiles|''",
                "0,0|''",
                "GPU-2f1e,GPU-0|2 0",
                "GPU-|''",
                "MIG-abc|0"
            })
    void obeysCudaVisibleDevices(String variable, String indices) {
        Gpus gpus = Gpus.of(listing("T4", "T4", "T4"), Map.of("CUDA_VISIBLE_DEVICES", variable));

        assertThat(gpus.visible().stream().map(Gpu::index).collect(Collectors.joining(" ")))
                .isEqualTo(indices);
    }

    @Test
    void theCpuBuildNeverLooksForCards() {
        Placement placement = new GpuPlacement(
                DeviceChoice.AUTO,
                Set.of(),
                () -> {
                    throw new AssertionError("looked for cards");
                },
                notes::add);

        Arrays.stream(Engine.values()).forEach(engine -> placement.check("model", engine));

        assertThat(placement.run(Engine.XGBOOST, Device::isGpu)).isFalse();
        assertThat(notes).isEmpty();
    }

    @Test
    void fitsSpreadOverTheCardsAsFarAsMemoryAllows() {
        GpuPlacement placement = on(DeviceChoice.AUTO, "T4", "busy T4");
        CountDownLatch allPlaced = new CountDownLatch(5);
        AtomicInteger running = new AtomicInteger();

        List<Integer> crowds = Parallel.withThreads(
                12,
                () -> Parallel.map(
                        12,
                        fit -> placement.share(Engine.XGBOOST, 1000, card -> {
                            int crowd = running.incrementAndGet();
                            allPlaced.countDown();
                            try {
                                allPlaced.await();
                            } catch (InterruptedException e) {
                                throw new AssertionError(e);
                            }
                            running.decrementAndGet();
                            return crowd;
                        })));

        assertThat(Collections.max(crowds)).isEqualTo(5);
        assertThat(placement.gpuSlots(Engine.XGBOOST, 1000)).isEqualTo(4 + 1);
        assertThat(placement.gpuSlots(Engine.XGBOOST, 100_000_000)).isEqualTo(2 + 1);
    }

    /** A fit that proves its card first, as learners do. */
    private static Function<Device, String> failingOn(Integer... bad) {
        CardProof proof = new CardProof("XGBoost", card -> {
            if (List.of(bad).contains(card.gpu())) {
                throw new IllegalStateException("it is busy");
            }
        });
        return device -> {
            proof.require(device);
            return device.toString();
        };
    }

    @Test
    void aBadCardLosesItsFitsToTheOthersAndTheLastToTheCpu() {
        GpuPlacement placement = on(DeviceChoice.AUTO, "T4", "T4");

        assertThat(Parallel.withThreads(
                        8, () -> Parallel.map(40, i -> placement.share(Engine.XGBOOST, 1, failingOn(0)))))
                .containsOnly("cuda:1");
        assertThat(placement.run(Engine.XGBOOST, failingOn(0, 1))).isEqualTo("cpu");

        assertThat(placement.gpuSlots(Engine.XGBOOST, 1)).isZero();
        assertThat(placement.verdict(Engine.ND4J).cards()).hasSize(2);
        assertThat(notes)
                .containsExactly(
                        "XGBoost cannot use cuda:0: it is busy. Its fits go to the other cards.",
                        "XGBoost cannot use cuda:1: it is busy. Its fits go to the CPU.");
    }

    @Test
    void cudaTakesAnotherCardButNeverTheCpu() {
        assertThat(on(DeviceChoice.CUDA, "T4", "T4").run(Engine.XGBOOST, failingOn(0)))
                .isEqualTo("cuda:1");
        assertThatThrownBy(() -> on(DeviceChoice.CUDA, "T4").run(Engine.XGBOOST, failingOn(0)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("it is busy");
    }

    @Test
    void aCardThatDiesDuringASearchCostsNoCandidate(@TempDir Path folder) throws IOException {
        Study study = new Study();
        study.data = List.of(Tables.flows(folder.resolve("flows.csv"), 600, 1).toString());
        study.models = List.of();
        study.search = "grid";
        study.space = Map.of("dying.max_depth", "1,2,4");
        study.learners.put("dying", Learner.of(new OnADyingCard()));

        StudyRunner.run(
                study,
                new Execution(
                        Optional.of(folder.resolve("card")),
                        Execution.Replacing.NOTHING,
                        Shard.ALL,
                        on(DeviceChoice.AUTO, "T4"),
                        Monitor.SILENT));
        StudyRunner.run(study, folder.resolve("cpu"));

        assertThat(notes).contains("XGBoost cannot use cuda:0: it fell off the bus. Its fits go to the CPU.");
        assertThat(Tables.scores(folder.resolve("card"))).isEqualTo(Tables.scores(folder.resolve("cpu")));
    }

    @Test
    void theSecondFitTakesTheIdleCardAndAFailedFitFreesItsOwn() {
        Placement placement = on(DeviceChoice.AUTO, "A100", "A100");

        assertThatThrownBy(() -> placement.run(Engine.ND4J, card -> {
                    throw new IllegalStateException("full");
                }))
                .hasMessage("full");
        String cards = placement.share(
                Engine.ND4J, 1, first -> placement.share(Engine.ND4J, 1, second -> first + " " + second));

        assertThat(cards).isEqualTo("cuda:0 cuda:1");
    }
}
