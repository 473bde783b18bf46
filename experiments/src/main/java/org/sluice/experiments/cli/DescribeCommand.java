package org.sluice.experiments.cli;

import java.nio.file.Path;
import org.sluice.core.Json;
import org.sluice.core.detect.Detector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sluice describe}. */
@Command(
        name = "describe",
        description = "Says where a saved model came from: version, settings, seed, data, rows and decision rule.",
        footer = "  sluice describe detector.sluice")
final class DescribeCommand extends Subcommand {
    @Parameters(paramLabel = "FILE.sluice", description = "A saved model.")
    Path file = Path.of("");

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    public void run() {
        ModelDescription description = ModelDescription.of(Detector.load(file));
        out().print(json ? Json.pretty(description) : description.text());
    }
}
