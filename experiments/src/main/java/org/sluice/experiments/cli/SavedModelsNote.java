package org.sluice.experiments.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.ResultsFolder;

/** Says that a study's saved models are those of one split, since users go on to predict with them. */
final class SavedModelsNote {
    private SavedModelsNote() {}

    /** Empty where the dataset has no saved model. */
    static Optional<String> of(Results results, DataRecord data) {
        ResultsFolder folder = results.folder();
        return results.ranking(data.name()).stream()
                .filter(model -> Files.exists(folder.modelFile(data.name(), model)))
                .findFirst()
                .map(model -> {
                    long learned = results.fits(data.name(), model).getFirst().totalTrainRows();
                    long all = data.data().rows()
                            - (results.study().keepsDuplicates(data.name())
                                    ? 0
                                    : data.data().duplicates());
                    Path models = folder.path()
                            .resolve(folder.file("")
                                    .relativize(
                                            folder.modelFile(data.name(), model).getParent()));
                    List<String> train =
                            new ArrayList<>(List.of("train", folder.path().toString()));
                    if (results.study().datasets().size() > 1) {
                        train.addAll(List.of("--dataset", data.name()));
                    }
                    train.addAll(List.of("--out", model + ".sluice"));
                    return String.format(
                            Locale.ROOT,
                            learned < all
                                    ? "The models in %s learned from %,d of the %,d rows (%.0f%%). To fit %s on all of them: sluice %s"
                                    : "The models in %s learned from %,d of the %,d rows (%.0f%%) of --data, and no test row. To fit %s on more: sluice %s --data FILES",
                            models,
                            learned,
                            all,
                            100.0 * learned / all,
                            model,
                            Shell.line(train));
                });
    }
}
