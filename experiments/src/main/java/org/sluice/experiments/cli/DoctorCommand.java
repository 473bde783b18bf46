package org.sluice.experiments.cli;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.VectorApi;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.NativeLibraries;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.device.GpuLibrary;
import org.sluice.experiments.device.GpuPlacement;
import org.sluice.experiments.device.Gpus;
import org.sluice.experiments.device.TinyFit;
import org.sluice.experiments.device.WidthKernel;
import org.sluice.experiments.store.Versions;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Option;

/** {@code sluice doctor}. */
@Command(
        name = "doctor",
        description = "Describes this machine, says where each model would run, and proves it with a tiny fit.",
        footer = {"  sluice doctor", "  srun --gres=gpu:1 sluice doctor"})
final class DoctorCommand extends Subcommand implements IExitCodeGenerator {
    @Option(
            names = "--device",
            paramLabel = "auto|cpu|cuda",
            description = "As for run, except that cuda only refuses when no model can use a GPU.")
    String device = "auto";

    private boolean healthy = true;

    @Override
    public void run() {
        VectorApi.require();
        DeviceChoice choice = DeviceChoice.named(device);
        Gpus gpus = Gpus.find();
        GpuPlacement placement = new GpuPlacement(choice, GpuLibrary.installed(), () -> gpus, Monitor.SILENT);
        describe(gpus);
        if (placement.verdict(Engine.ND4J).cards().isEmpty()) {
            placement.check("xgboost", Engine.XGBOOST);
        }
        // The first model to start ND4J would choose its back end for all.
        line(
                "BLAS",
                blas(placement.verdict(Engine.ND4J).cards().stream().findFirst().orElse(Device.CPU)));
        TextTable models = new TextTable(4, List.of("model", "device", "tiny fit", "why"));
        for (String name : Learner.names()) {
            Learner learner = Learner.named(name);
            if (learner.algorithm().lacks(learner.settings(), Set.of()).isPresent()) {
                continue;
            }
            GpuPlacement.Verdict verdict = placement.verdict(learner.engine());
            for (Device card : verdict.cards().isEmpty() ? List.of(Device.CPU) : verdict.cards()) {
                models.add(prove(learner, card, card.isGpu() ? "" : verdict.objection()));
            }
        }
        out().println();
        out().print(models);
        out().flush();
    }

    @Override
    public int getExitCode() {
        return healthy ? 0 : 1;
    }

    private void describe(Gpus gpus) {
        Map<String, String> versions = Versions.current();
        line("Sluice", versions.get("sluice") + (GpuLibrary.installed().isEmpty() ? ", CPU build" : ", CUDA build"));
        line("Java", versions.get("java") + " on " + versions.get("system"));
        line("Memory", TextTable.number((double) (Runtime.getRuntime().maxMemory() >> 20), 0) + " MiB of heap");
        line("Threads", String.valueOf(Parallel.threads()));
        line("Vectors", WidthKernel.bits() + " bits");
        line("Native", "libraries are unpacked into " + NativeLibraries.folder());
        if (gpus.visible().isEmpty()) {
            line("GPUs", "none (" + gpus.whyNone() + ")");
        }
        for (int i = 0; i < gpus.visible().size(); i++) {
            line(new Device(i).toString(), gpus.visible().get(i).toString());
        }
    }

    private String blas(Device device) {
        try {
            Nd4jRuntime.start(device);
            return Nd4jRuntime.blas();
        } catch (RuntimeException | LinkageError e) {
            healthy = false;
            return "FAILED: " + e;
        }
    }

    private List<String> prove(Learner learner, Device card, String why) {
        try {
            Device used = TinyFit.prove(learner, card);
            String scoring = used.equals(card) ? why : "it scores on " + card;
            return List.of(learner.name(), used.toString(), "ok", scoring);
        } catch (RuntimeException | LinkageError e) {
            healthy = false;
            return List.of(
                    learner.name(),
                    card.toString(),
                    "FAILED",
                    Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private void line(String title, String text) {
        out().printf("%-9s%s%n", title, text);
    }
}
