package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.sluice.pipelines.SyntheticFlows;

/** Gives the everyday commands once on a few rows, so that the launcher can record the classes that they load. */
public final class ClassTour {
    private static final int ROWS = 300;
    /** A word that starts with a slash is a file in the tour's folder. */
    private static final List<String> COMMANDS = List.of(
            "inspect --data /flows.csv",
            "run --data /flows.csv --set mlp.epochs=2 --set xgboost.trees=2 --device cpu --threads 1 --out /all",
            "run --data /flows.csv --models rf --search random --trials 1 --folds 2 --repeats 2 --out /search",
            "train --data /flows.csv --models cascade --device cpu --out /model.sluice",
            "describe /model.sluice",
            "evaluate --model /model.sluice --data /flows.csv --out /scores",
            "predict --model /model.sluice --data /flows.csv --out /answers.csv",
            "predict --model /all/models/mlp.sluice --data /flows.csv",
            "report /search",
            "run --help");

    private ClassTour() {}

    /** The argument is an empty folder to work in. */
    public static void main(String[] args) {
        System.exit(walk(Path.of(args[0])));
    }

    /** Returns the exit code of the first command that fails, or 0. */
    static int walk(Path folder) {
        SyntheticFlows.write(folder.resolve("flows.csv"), ROWS, 1);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        return COMMANDS.stream()
                .map(command -> Arrays.stream(command.split(" "))
                        .map(word -> word.startsWith("/") ? folder + word : word)
                        .toArray(String[]::new))
                .mapToInt(words -> Sluice.run(new PrintWriter(Writer.nullWriter()), err, words))
                .filter(code -> code != 0)
                .findFirst()
                .orElse(0);
    }
}
