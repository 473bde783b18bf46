package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.Names;
import org.sluice.experiments.slurm.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sluice status}. */
@Command(
        name = "status",
        description =
                "Shows which of a study's or an experiment's units are done, queued or running, and why any failed.",
        footer = "  sluice status results/study")
final class StatusCommand extends Subcommand {
    private static final int MOST_FAILURES_SHOWN = 20;

    @Parameters(paramLabel = "DIR", description = "A results folder.")
    Path folder = Path.of("");

    @Override
    public void run() {
        print(new Status(folder), out());
    }

    static void print(Status status, PrintWriter out) {
        List<Status.Line> lines = status.lines().stream()
                .sorted(Comparator.comparing(Status.Line::phase))
                .toList();
        TextTable table = new TextTable(1, row("phase", state -> Names.of(state).replace('_', ' ')));
        lines.stream()
                .map(Status.Line::phase)
                .distinct()
                .forEach(phase -> table.add(row(
                        Names.of(phase),
                        state -> String.valueOf(lines.stream()
                                .filter(line -> line.phase() == phase && line.state() == state)
                                .count()))));
        out.println(table);
        status.leftOut().stream().map(TextTable::printable).forEach(out::println);
        List<Status.Line> failed = lines.stream()
                .filter(line -> line.state() == Status.State.FAILED)
                .toList();
        for (Status.Line line : failed.subList(0, Math.min(failed.size(), MOST_FAILURES_SHOWN))) {
            out.println(TextTable.printable("Failed: " + line.unit() + ": " + line.why()));
            line.log().ifPresent(log -> out.println("  " + TextTable.printable(log.toString())));
        }
        if (failed.size() > MOST_FAILURES_SHOWN) {
            out.println("And " + (failed.size() - MOST_FAILURES_SHOWN) + " more.");
        }
        Set<String> waits = lines.stream()
                .filter(line -> line.state() == Status.State.QUEUED || line.state() == Status.State.RUNNING)
                .map(Status.Line::why)
                .collect(Collectors.toCollection(TreeSet::new));
        if (status.isFinished()) {
            out.println("The study is finished.");
        } else if (waits.isEmpty()) {
            out.println("Give the same command again to run what is missing.");
        } else {
            waits.remove("None");
            out.println("Slurm is at work."
                    + (waits.isEmpty() ? "" : " Queued tasks wait for: " + String.join(", ", waits) + "."));
        }
    }

    private static List<String> row(String first, Function<Status.State, String> cell) {
        return Stream.concat(
                        Stream.of(first), Arrays.stream(Status.State.values()).map(cell))
                .toList();
    }
}
