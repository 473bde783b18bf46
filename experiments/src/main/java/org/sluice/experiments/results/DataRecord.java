package org.sluice.experiments.results;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.ReadAccount;

/**
 * What reading one dataset found.
 *
 * @param test the account of the {@code --test} files, if any
 */
public record DataRecord(
        String name,
        boolean synthetic,
        ReadAccount data,
        @Nullable ReadAccount test,
        List<String> notes) {
    /** Stands for the content of the training files, then of the test files. */
    public List<List<String>> checksums() {
        return Stream.of(data, test)
                .filter(Objects::nonNull)
                .map(account ->
                        account.files().stream().map(file -> file.checksum()).toList())
                .toList();
    }

    /** Whether both readings found the same label, classes and features. A profile decides those, beside the files. */
    public boolean isReadLike(DataRecord other) {
        return data.label().equals(other.data.label())
                && data.classes().equals(other.data.classes())
                && data.features().equals(other.data.features());
    }
}
