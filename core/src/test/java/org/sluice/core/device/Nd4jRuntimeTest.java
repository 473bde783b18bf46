package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.memory.MemoryWorkspaceManager;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;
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
    void theCpuPassesTheProbeOfACard() {
        assertThatCode(Nd4jRuntime::requireRightProduct).doesNotThrowAnyException();
    }

    @Test
    void worksOnOneThreadAndGivesTheHostItsOwnBack() {
        Nd4jRuntime.start(Device.CPU);
        Nd4j.factory().blas().setMaxThreads(3);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(5);
        List<Integer> hosts = threadCounts();

        List<List<Integer>> inside = Nd4jRuntime.run(Device.CPU, () -> {
            assertThat(Nd4j.ones(2, 3).mmul(Nd4j.ones(3, 1)).toFloatVector()).containsExactly(3, 3);
            List<Integer> beside = CompletableFuture.supplyAsync(
                            () -> Nd4jRuntime.run(Device.CPU, Nd4jRuntimeTest::threadCounts))
                    .join();
            return List.of(beside, threadCounts());
        });
        assertThat(inside).containsOnly(List.of(1, 1, 1));
        assertThatThrownBy(() ->
                        Nd4jRuntime.run(Device.CPU, () -> Nd4j.ones(2, 3).mmul(Nd4j.ones(2, 3))))
                .isInstanceOf(RuntimeException.class);
        assertThat(threadCounts()).isEqualTo(hosts).endsWith(3, 5);
        assertThat(Nd4jRuntime.deviceFor(new Device(0))).isEqualTo(Device.CPU);
    }

    @Test
    void freesItsOwnWorkspacesOnlyAndForcesNoCollection() {
        Nd4jRuntime.start(Device.CPU);
        long lastForced = Nd4j.getMemoryManager().getLastGcTime();
        MemoryWorkspaceManager workspaces = Nd4j.getWorkspaceManager();
        workspaces.getWorkspaceForCurrentThread("the host's");
        Nd4jRuntime.run(Device.CPU, () -> workspaces.getWorkspaceForCurrentThread("Sluice's"));
        assertThat(workspaces.checkIfWorkspaceExists("the host's")).isTrue();
        assertThat(workspaces.checkIfWorkspaceExists("Sluice's")).isFalse();
        assertThat(Nd4j.getMemoryManager().getLastGcTime()).isEqualTo(lastForced);
    }

    private static List<Integer> threadCounts() {
        return List.of(
                Nd4j.getEnvironment().maxMasterThreads(),
                org.bytedeco.openblas.global.openblas.blas_get_num_threads(),
                NativeOpsHolder.getInstance().getDeviceNativeOps().ompGetMaxThreads());
    }
}
