package org.sluice.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Learner;
import org.sluice.core.split.Split;
import org.sluice.experiments.run.CaseRows;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.study.Study;
import org.sluice.search.Folds;

/**
 * Writes the prepared search folds of a default run as {@link RowFile}s named {@code FOLD.train} and {@code .test}.
 * Arguments: {@code DATA MODEL FOLDER}.
 */
public final class ExportFolds {
    private ExportFolds() {}

    public static void main(String[] args) {
        Study study = new Study();
        study.data = List.of(args[0]);
        StudySpec spec = study.check();
        CaseRows drawn = study.cases(spec.settings().datasets().getFirst(), 1).getFirst();
        Folds folds = drawn.folds(spec, drawn.split().train());
        CategoryEncoding encoding = Learner.named(args[1]).algorithm().categoryEncoding();
        for (int fold = 0; fold < folds.count(); fold++) {
            Split split = folds.prepared(fold, Map.of(), encoding);
            RowFile.write(Path.of(args[2], fold + ".train"), split.train());
            RowFile.write(Path.of(args[2], fold + ".test"), split.test());
        }
    }
}
