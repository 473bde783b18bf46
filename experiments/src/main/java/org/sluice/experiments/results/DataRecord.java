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
 * @param profiles the text of each {@code --profile} file
 */
public record DataRecord(
        String name,
        boolean synthetic,
        ReadAccount data,
        @Nullable ReadAccount test,
        List<String> profiles,
        List<String> notes) {
    /** Stands for the content of the training files, then of the test files. */
    public List<List<String>> checksums() {
        return Stream.of(data, test)
                .filter(Objects::nonNull)
                .map(account ->
                        account.files().stream().map(file -> file.checksum()).toList())
                .toList();
    }

    /** Whether both readings had the same profiles, and found the same label, classes and features. */
    public boolean isReadLike(DataRecord other) {
        return profiles.equals(other.profiles)
                && data.label().equals(other.data.label())
                && data.classes().equals(other.data.classes())
                && data.features().equals(other.data.features());
    }
}
