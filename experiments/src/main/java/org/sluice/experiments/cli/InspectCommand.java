package org.sluice.experiments.cli;

import java.nio.file.Path;
import java.util.List;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.experiments.study.DataOptions;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Inspection;
import org.sluice.pipelines.columns.NoLabelException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sluice inspect}. */
@Command(
        name = "inspect",
        description =
                "Describes a dataset: classes, duplicates, conflicting labels, and the columns that models would and would not use.",
        footer = {
            "  sluice inspect --data CIC-IDS2017/",
            "  sluice inspect --data train.csv --test test.csv --label attack --json"
        })
final class InspectCommand extends Subcommand {
    @Mixin
    DataOptions options = new DataOptions();

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public void run() {
        if (options.data.isEmpty()) {
            throw new InputException("Name the files to inspect with --data.");
        }
        threads.run(() -> {
            Monitor monitor = terminal();
            Flows flows = read(monitor);
            Inspection inspection = Inspection.of(
                    flows, options.test.isEmpty() ? null : flows.readTest(DataOptions.paths(options.test), monitor));
            out().print(json ? Json.pretty(inspection) : inspection.toText());
        });
    }

    /** A sensor's log has no labels yet, and is worth a look. Any other table more likely has one under an odd name. */
    private Flows read(Monitor monitor) {
        List<Path> files = DataOptions.paths(options.data);
        try {
            return Flows.read(files, options.readOptions(), monitor);
        } catch (NoLabelException none) {
            if (!none.isKnownLayout()) {
                throw none;
            }
            return Flows.read(files, options.readOptions().withoutLabel().withBenign("unlabelled"), monitor);
        }
    }
}
