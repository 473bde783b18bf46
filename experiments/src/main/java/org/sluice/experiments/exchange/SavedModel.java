package org.sluice.experiments.exchange;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.sluice.core.Checksums;
import org.sluice.core.InputException;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Provenance;
import org.sluice.core.prepare.Preparation;

/** A model file, under the name that it has on the leaderboard. */
record SavedModel(String name, Path file, String checksum, Detector detector) {
    private static final int LONGEST_NAME = 56;

    /** Each is named after its file. Where files have one name, the nearest folder that tells them apart comes first. */
    static List<SavedModel> load(List<Path> given) {
        List<Path> files =
                given.stream().map(file -> file.toAbsolutePath().normalize()).toList();
        if (files.isEmpty() || files.stream().distinct().count() < files.size()) {
            throw new InputException("Name each model file once, with --model.");
        }
        List<SavedModel> models = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Path file : files) {
            String wanted = nameAmong(file, files);
            String name = wanted;
            for (int number = 2; !taken.add(name) || name.equals(Preparation.NAME); number++) {
                name = wanted + "-" + number;
            }
            Detector detector = Detector.load(file);
            models.add(new SavedModel(name, file, Checksums.of(file), detector));
        }
        return models;
    }

    /** The checksums of the files that it was trained on, as far as it says. */
    Set<String> trainingFiles() {
        return detector.provenance().stream()
                .flatMap(origin -> origin.files().stream())
                .map(Provenance.DataFile::sha256)
                .collect(Collectors.toSet());
    }

    /** Without a record, each of its classes with no rows. */
    Map<String, Integer> rows(Function<Provenance.Rows, Map<String, Integer>> which) {
        boolean benignOnly = detector.model().learner().algorithm().learnsFromBenignRowsOnly();
        return detector.provenance()
                .map(origin -> which.apply(origin.rows()))
                .orElseGet(() -> detector.model().classes().stream()
                        .limit(benignOnly ? 1 : Long.MAX_VALUE)
                        .collect(Collectors.toMap(label -> label, label -> 0)));
    }

    private static String nameAmong(Path file, List<Path> files) {
        List<Path> namesakes = files.stream()
                .filter(other -> !other.equals(file) && part(other, 0).equals(part(file, 0)))
                .toList();
        String folder = IntStream.range(1, namesakes.isEmpty() ? 1 : file.getNameCount())
                .filter(up ->
                        namesakes.stream().noneMatch(other -> part(other, up).equals(part(file, up))))
                .mapToObj(up -> part(file, up) + "-")
                .findFirst()
                .orElse("");
        String name = (folder + part(file, 0).replaceFirst("\\.sluice$", ""))
                .replaceAll("[^a-z0-9_-]+", "-")
                .replaceFirst("^[_-]+", "");
        return name.isEmpty() ? "model" : StringUtils.left(name, LONGEST_NAME);
    }

    private static String part(Path file, int up) {
        int index = file.getNameCount() - 1 - up;
        return index < 0 ? "" : file.getName(index).toString().toLowerCase(Locale.ROOT);
    }
}
