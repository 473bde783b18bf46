package org.sluice.experiments.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.sluice.pipelines.ReadOptions;

/**
 * One dataset's files, by absolute path, and how to read them.
 *
 * @param data empty for the built-in synthetic flows
 * @param benignIsEnough whether every model learns from benign rows alone, so that training needs no attacks and no labels
 */
public record DatasetSpec(String name, List<Path> data, List<Path> test, ReadOptions options, boolean benignIsEnough) {
    public DatasetSpec {
        data = List.copyOf(data);
        test = List.copyOf(test);
    }

    /** Every file and folder that was named. */
    public List<Path> inputs() {
        return Stream.of(data, test, options.profiles()).flatMap(List::stream).toList();
    }
}
