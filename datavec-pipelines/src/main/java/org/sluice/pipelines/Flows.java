package org.sluice.pipelines;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.sluice.core.Checksums;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Names;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.columns.NoLabelException;
import org.sluice.pipelines.read.FlowReader;
import org.sluice.pipelines.read.ModelTestFiles;
import org.sluice.pipelines.read.ReadChoices;
import org.sluice.pipelines.read.Reading;
import org.sluice.pipelines.table.DataFiles;
import org.sluice.pipelines.table.Source;

/** Labelled flows, read from files as they were downloaded. Immutable. */
public final class Flows {
    private final Reading reading;

    private final ReadOptions options;

    private Flows(Reading reading, ReadOptions options) {
        this.reading = reading;
        this.options = options;
    }

    /**
     * Reads files as one table, with the default options and no notes.
     *
     * @param filesOrFolders the files, or folders of them
     * @return their flows
     */
    public static Flows read(Path... filesOrFolders) {
        return read(List.of(filesOrFolders), ReadOptions.DEFAULT, Monitor.SILENT);
    }

    /**
     * Reads CSV, gzip, zip and Parquet files, and folders of them, as one table.
     *
     * @param filesOrFolders the files, or folders of them
     * @param options how to read them
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return their flows
     */
    public static Flows read(List<Path> filesOrFolders, ReadOptions options, Monitor monitor) {
        return new Flows(FlowReader.training(filesOrFolders, options, monitor), options);
    }

    /**
     * For a model that learns from benign rows alone. As {@link #read}, but if the files have no label column, all
     * their rows are benign. A column that the options name is then that of {@link #readTest test files}.
     *
     * @param filesOrFolders the files, or folders of them
     * @param options how to read them
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return their flows
     */
    public static Flows readTakingUnlabelledAsBenign(List<Path> filesOrFolders, ReadOptions options, Monitor monitor) {
        try {
            return read(filesOrFolders, options, monitor);
        } catch (NoLabelException none) {
            return new Flows(FlowReader.training(filesOrFolders, options.withoutLabel(), monitor), options);
        }
    }

    /**
     * {@return the files that a reading of these files or folders would consider, each once and in its order} None is
     * opened. In a folder, hidden files, documents and Sluice's own results do not count.
     * @param filesOrFolders the files, or folders of them
     */
    public static List<Path> filesIn(List<Path> filesOrFolders) {
        return DataFiles.in(filesOrFolders, Monitor.SILENT);
    }

    /**
     * Reads test files for these flows: every row as given, with the same features, marked as held out.
     *
     * @param filesOrFolders the files, or folders of them
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return the test flows
     */
    public Flows readTest(List<Path> filesOrFolders, Monitor monitor) {
        ReadOptions labelled = ReadChoices.NO_LABEL.equals(options.label()) ? options.withLabel(null) : options;
        return new Flows(FlowReader.test(reading, filesOrFolders, labelled, monitor), labelled);
    }

    /**
     * Reads test files for a saved model: every row as given, marked as held out, with the features of its {@code
     * input} and with labels as its training files had them. Of the options, the label, the benign class, the profiles
     * and the decimal mark count.
     *
     * @param input the saved detector's {@code input()}
     * @param filesOrFolders the files, or folders of them
     * @param options how to read them
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return the test flows
     */
    public static Flows readTest(Schema input, List<Path> filesOrFolders, ReadOptions options, Monitor monitor) {
        ReadOptions asTrained = options.withClasses(ModelTestFiles.classLevel(input)
                .map(level -> Names.constant("class level", level, ClassLevel.class))
                .orElse(ClassLevel.FINE));
        return new Flows(new ModelTestFiles(input, filesOrFolders, monitor).read(asTrained), asTrained);
    }

    /**
     * {@return the raw rows: missing and infinite values are still in, and categories are codes} {@code Tag.FILE} and
     * {@code Tag.LINE} say where each came from.
     */
    public Dataset dataset() {
        return reading.dataset();
    }

    /**
     * {@return a row for each flow, with its real {@link org.sluice.core.data.Times time}} Copies keep the file and
     * line of the first, and {@code Tag.DISTINCT} tells them. Refused if there is a {@link #timeProblem()}.
     */
    public Dataset eachFlow() {
        timeProblem().ifPresent(problem -> {
            throw new InputException(problem);
        });
        return reading.times().eachFlowOf(dataset());
    }

    /** {@return why the rows have no {@code Tag.TIME}, when they have none} */
    public Optional<String> timeProblem() {
        return Optional.ofNullable(reading.timeProblem());
    }

    /** {@return what became of every line and column} Each call reads the files once more, for their checksums. */
    public ReadAccount account() {
        List<Source> sources = reading.plan().sources();
        List<Path> paths = sources.stream().map(Source::path).distinct().toList();
        Map<Path, String> checksums = new ConcurrentHashMap<>();
        Parallel.forEach(paths.size(), i -> checksums.put(paths.get(i), Checksums.of(paths.get(i))));
        List<ReadAccount.InputFile> files = IntStream.range(0, sources.size())
                .mapToObj(i -> new ReadAccount.InputFile(
                        sources.get(i).name(),
                        Objects.requireNonNull(checksums.get(sources.get(i).path())),
                        reading.counts().rowsOfFile(i)))
                .toList();
        return new ReadAccount(
                reading.plan().profileName(),
                files,
                reading.counts().rows(),
                reading.duplicates(),
                reading.counts().skippedLines(),
                Objects.requireNonNull(reading.plan().label()),
                reading.classes(),
                dataset().schema().featureNames(),
                reading.plan().ignored());
    }

    Reading reading() {
        return reading;
    }
}
