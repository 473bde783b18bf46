package org.sluice.experiments.cli;

import java.nio.file.Path;
import org.sluice.experiments.results.Outputs;
import org.sluice.experiments.results.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sluice report}. */
@Command(
        name = "report",
        description =
                "Rebuilds a study's report and tables from its folder, writes its figures as SVG, and prints its leaderboard.",
        footer = "  sluice report results/study")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A results folder.")
    Path folder = Path.of("");

    @Override
    public void run() {
        Results results = Results.load(folder);
        Outputs.write(results).drawFigures(terminal());
        Leaderboard.print(results, out());
    }
}
