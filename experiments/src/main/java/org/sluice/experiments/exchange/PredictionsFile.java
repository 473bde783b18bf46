package org.sluice.experiments.exchange;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.core.data.Indices;
import org.sluice.core.detect.Predictions;
import org.sluice.core.learn.Probabilities;
import org.sluice.experiments.run.CaseRows;
import org.sluice.experiments.table.Csv;
import org.sluice.pipelines.CellReader;

/** A user's {@code predictions.csv} for one case, checked and put in the order of the test rows. */
final class PredictionsFile {
    /** Probabilities that were rounded, or summed in floats, can pass 1 by a little. */
    private static final double SLACK = 1e-4;

    private static final String SCORE = "attack_score";

    private final Path file;
    private final CaseRows rows;
    private final List<String> classes;
    private final Map<String, Integer> labelOfSpelling = new HashMap<>();
    private final int[] positionOfNumber;
    private final int[] labels;
    private final int[] probabilityColumns;
    private final float[] probabilities;
    private final int scoreColumn;
    private final float[] attackScores;

    /** {@code classes} are those of the training rows. */
    PredictionsFile(Path file, CaseRows rows, List<String> classes) {
        this.file = file;
        this.rows = rows;
        this.classes = classes;
        if (!Files.isRegularFile(file)) {
            throw new InputException(
                    "There is no " + file + ", for " + rows.key() + ". Every split needs its predictions.");
        }
        for (int label = 0; label < classes.size(); label++) {
            String name = classes.get(label);
            for (String spelling : List.of(name, rows.split().train().schema().spelling(name))) {
                labelOfSpelling.put(folded(spelling), label);
                labelOfSpelling.put(folded(Csv.asText(spelling)), label);
            }
        }
        int[] numbers = CaseRows.numbers(rows.split().test());
        positionOfNumber = new int[Arrays.stream(numbers).max().orElse(0) + 1];
        Arrays.fill(positionOfNumber, -1);
        IntStream.range(0, numbers.length).forEach(position -> positionOfNumber[numbers[position]] = position);
        labels = new int[numbers.length];
        Arrays.fill(labels, -1);

        CellReader table = CellReader.of(file);
        List<String> header = table.header().stream().map(String::strip).toList();
        int row = column(header, "row");
        int prediction = column(header, "prediction");
        probabilityColumns = probabilityColumns(header);
        probabilities = new float[Math.multiplyExact(numbers.length, probabilityColumns.length)];
        scoreColumn = header.stream().anyMatch(SCORE::equalsIgnoreCase) ? column(header, SCORE) : -1;
        attackScores = new float[scoreColumn < 0 ? 0 : numbers.length];
        table.forEachRow(line -> read(line, row, prediction));
        int[] missing = Indices.where(labels.length, position -> labels[position] < 0);
        if (missing.length > 0) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s is missing %,d of the %,d test rows, first row %d.",
                    file,
                    missing.length,
                    labels.length,
                    numbers[missing[0]]));
        }
    }

    /** Without an {@code attack_score} column, a row's is one less its probability of being benign, if it has that. */
    Predictions predictions() {
        int benign = rows.split().test().schema().withClasses(classes).benignLabel();
        float[] scores = attackScores;
        if (scores.length == 0 && probabilities.length > 0 && benign >= 0) {
            scores = new float[labels.length];
            for (int row = 0; row < scores.length; row++) {
                // Only the order counts, and a difference from 1 would round the smallest into ties.
                scores[row] = -probabilities[row * classes.size() + benign];
            }
        }
        return new Predictions(new Probabilities(classes, probabilities), labels, scores, benign);
    }

    private void read(CellReader.Row line, int rowColumn, int predictionColumn) {
        double number = line.number(rowColumn);
        int position = number >= 0 && number < positionOfNumber.length && number == Math.rint(number)
                ? positionOfNumber[(int) number]
                : -1;
        String row = line.place() + ": row " + line.cells().get(rowColumn);
        if (position < 0) {
            throw new InputException(
                    row + " is not a test row of " + rows.key() + ". Keep the 'row' column of its test.csv.");
        } else if (labels[position] >= 0) {
            throw new InputException(row + " is repeated.");
        }
        labels[position] = label(line.cells().get(predictionColumn), line.place());
        if (scoreColumn >= 0) {
            attackScores[position] = (float) line.number(scoreColumn);
            if (Float.isNaN(attackScores[position])) {
                throw new InputException(line.place() + ": " + SCORE + " is missing.");
            }
        }
        for (int label = 0; label < probabilityColumns.length; label++) {
            double probability = line.number(probabilityColumns[label]);
            if (!(probability >= 0 && probability <= 1 + SLACK)) {
                throw new InputException(line.place() + ": p_" + classes.get(label) + " must be a probability, not '"
                        + line.cells().get(probabilityColumns[label]) + "'.");
            }
            probabilities[position * classes.size() + label] = (float) Math.min(1, probability);
        }
    }

    private int column(List<String> header, String name) {
        int[] found = Indices.where(header.size(), i -> header.get(i).equalsIgnoreCase(name));
        if (found.length != 1) {
            throw new InputException(file + " needs one column named '" + name + "', and has " + header + ".");
        }
        return found[0];
    }

    /** The column of each class, or none. */
    private int[] probabilityColumns(List<String> header) {
        Map<Integer, Integer> columns = new TreeMap<>();
        for (int column = 0; column < header.size(); column++) {
            String name = header.get(column);
            if (folded(name).startsWith("p_")
                    && columns.put(label(name.substring(2), file + ", column " + name), column) != null) {
                throw new InputException(file + " has the column " + name + " twice.");
            }
        }
        for (int label = 0; label < classes.size() && !columns.isEmpty(); label++) {
            if (!columns.containsKey(label)) {
                throw new InputException(file + " lacks p_" + classes.get(label)
                        + ". Give a probability for every class of train.csv, or for none.");
            }
        }
        return columns.values().stream().mapToInt(column -> column).toArray();
    }

    /** Tools that take a class such as 1 for a number may write it back as 1.0. */
    private int label(String spelling, String place) {
        Integer label = labelOfSpelling.getOrDefault(
                folded(spelling), labelOfSpelling.get(StringUtils.substringBefore(spelling + "\n", ".0\n")));
        if (label == null) {
            throw new InputException(place + ": " + Names.unknown("class of train.csv", spelling, classes));
        }
        return label;
    }

    private static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
