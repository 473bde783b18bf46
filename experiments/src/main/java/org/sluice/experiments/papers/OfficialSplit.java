package org.sluice.experiments.papers;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Study;
import org.sluice.pipelines.CellReader;

/** Finds UNSW-NB15's training and test file among the files of {@code --data}. */
final class OfficialSplit {
    private static final long TRAINING_ROWS = 175_341;
    private static final long TEST_ROWS = 82_332;

    private OfficialSplit() {}

    static void arrange(Study study, Monitor monitor) {
        if (!study.test.isEmpty()) {
            monitor.note("Using the given split: models learn from --data and are scored on every row of --test.");
            return;
        }
        List<Path> files = DataOptions.paths(study.data).stream()
                .flatMap(OfficialSplit::filesIn)
                .toList();
        List<Path> training = named("train", files);
        List<Path> test = named("test", files);
        if (training.size() != 1 || test.size() != 1 || training.equals(test)) {
            monitor.note(
                    "The official split needs both the training and the testing file, so this run uses random halves of --data.");
            return;
        }
        boolean swapped = hasRows(training.getFirst(), TEST_ROWS) && hasRows(test.getFirst(), TRAINING_ROWS);
        study.data = List.of((swapped ? test : training).getFirst().toString());
        study.test = List.of((swapped ? training : test).getFirst().toString());
        monitor.note("Using the official split: models learn from " + study.data.getFirst() + " and are scored on "
                + study.test.getFirst() + "."
                + (swapped ? " The two files' names are swapped, as their sizes show." : "")
                + (files.size() > 2 ? " The other files of --data are left out." : ""));
    }

    /** A login node asks this, so it stops as soon as it knows. What is no single table is no official file. */
    private static boolean hasRows(Path file, long rows) {
        try {
            return CellReader.of(file).countRows(rows + 1) == rows;
        } catch (InputException other) {
            return false;
        }
    }

    private static List<Path> named(String word, List<Path> files) {
        return files.stream()
                .filter(file -> String.valueOf(file.getFileName())
                        .toLowerCase(Locale.ROOT)
                        .contains(word))
                .toList();
    }

    private static Stream<Path> filesIn(Path given) {
        File[] inside = given.toFile().listFiles(File::isFile);
        return inside == null ? Stream.of(given) : Arrays.stream(inside).map(File::toPath);
    }
}
