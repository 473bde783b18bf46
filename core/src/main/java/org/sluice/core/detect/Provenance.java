package org.sluice.core.detect;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Release;
import org.sluice.core.prepare.Preparation;

/**
 * Where a detector came from. Its learner's settings and its decision rule are the detector's own. There is no date and
 * no folder here, so that equal fits give equal files.
 *
 * @param version Sluice's
 * @param madeBy {@code run}, {@code train} or {@code Java}
 * @param seed as the user gave it
 * @param preparation every setting of the preparation
 * @param searched the settings whose values a search chose
 * @param files empty where the rows came from Java without them
 * @param rows each class's rows at each step
 * @param maxFalseAlarms the limit that the decision rule was set for
 */
public record Provenance(
        String version,
        String madeBy,
        long seed,
        Map<String, String> preparation,
        List<String> searched,
        List<DataFile> files,
        Rows rows,
        @Nullable Double maxFalseAlarms) {
    /**
     * One table of the training data.
     *
     * @param name its name, without its folder
     * @param sha256 the checksum of its file
     * @param flows its flows, duplicates included
     */
    public record DataFile(String name, String sha256, long flows) {
        /** Refuses a null name or checksum. */
        public DataFile {
            Objects.requireNonNull(name);
            Objects.requireNonNull(sha256);
        }
    }

    /**
     * Each class's rows.
     *
     * @param inData in all the data, after merging duplicates; empty where that is not known
     * @param training those of them that were training rows
     * @param forRule those of the training rows that only set the decision rule
     * @param fitted what the learner got, after capping and resampling
     */
    public record Rows(
            Map<String, Integer> inData,
            Map<String, Integer> training,
            Map<String, Integer> forRule,
            Map<String, Integer> fitted) {
        /** Copies the maps, in the order of the classes' names. */
        public Rows {
            inData = sorted(inData);
            training = sorted(training);
            forRule = sorted(forRule);
            fitted = sorted(fitted);
        }
    }

    /** Copies the collections. */
    public Provenance {
        Objects.requireNonNull(version);
        Objects.requireNonNull(madeBy);
        Objects.requireNonNull(rows);
        preparation = sorted(preparation);
        searched = List.copyOf(searched);
        files = List.copyOf(files);
    }

    /** What a trainer knows: it {@code learns} from some rows, and may have set others aside for a {@code limit}. */
    static Provenance of(
            Preparation preparation,
            long seed,
            Map<String, Integer> learns,
            @Nullable AlarmLimit limit,
            Map<String, Integer> fitted) {
        Map<String, Integer> forRule =
                limit == null ? Map.of() : limit.benignRows().classSizes();
        Map<String, Integer> training = new TreeMap<>(learns);
        forRule.forEach((name, rows) -> training.merge(name, rows, Integer::sum));
        return new Provenance(
                Release.version(),
                "Java",
                seed,
                preparation.settings().asText(),
                List.of(),
                List.of(),
                new Rows(Map.of(), training, forRule, fitted),
                limit == null ? null : limit.rate());
    }

    /**
     * {@return this record with the data that the training rows were taken from}
     * @param from the files
     * @param classSizes each class's rows in them
     */
    public Provenance withData(List<DataFile> from, Map<String, Integer> classSizes) {
        return new Provenance(
                version,
                madeBy,
                seed,
                preparation,
                searched,
                from,
                new Rows(classSizes, rows.training, rows.forRule, rows.fitted),
                maxFalseAlarms);
    }

    /**
     * {@return this record as the work of a command}
     * @param command {@code run} or {@code train}
     * @param studySeed the seed that the command derived the fit's from
     * @param tuned the settings whose values a search chose
     */
    public Provenance byCommand(String command, long studySeed, Collection<String> tuned) {
        return new Provenance(
                version,
                command,
                studySeed,
                preparation,
                tuned.stream().sorted().toList(),
                files,
                rows,
                maxFalseAlarms);
    }

    private static <T> Map<String, T> sorted(Map<String, T> values) {
        return Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(values)));
    }
}
