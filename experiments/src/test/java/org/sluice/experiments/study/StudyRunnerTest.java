package org.sluice.experiments.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.experiments.Tables;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.search.Shard;

class StudyRunnerTest {
    @TempDir
    Path folder;

    private final Study study = new Study();
    private ResultsFolder out;

    @BeforeEach
    void describeStudy() throws IOException {
        out = new ResultsFolder(folder.resolve("out"));
        study.data = List.of(Tables.flows(folder.resolve("flows.csv"), 300, 1).toString());
        study.models = List.of("cart");
    }

    @Test
    void pinningAPresetsWholeGridLeavesNothingToSearch() {
        study.models = List.of("adaboost", "knn", "xgboost");
        study.search = "grid";
        study.spacePreset = "imbalance-study";
        study.set = Map.of("adaboost.trees", "5", "knn.k", "5", "xgboost.trees", "5", "xgboost.max_depth", "3");
        assertThat(Plan.of(study).study().space).containsOnlyKeys("adaboost.learning_rate");
    }

    @Test
    void aFinishedSearchNeedsNoFolds() throws IOException {
        study.search = "grid";
        study.space = Map.of("cart.max_depth", "1,3");
        StudyRunner.run(study, out.path());
        Files.delete(out.fits("flows", 1).folder().resolve("cart.json"));
        study.searchFolds = repeat -> {
            throw new AssertionError("The folds were made again");
        };
        assertThat(StudyRunner.run(study, out.path()).fits().get(0).tuned()).containsEntry("max_depth", "3");
    }

    @Test
    void aShardDoesNotReplaceTheStudyOfOneThatHasFinishedNothingYet() {
        try (FolderClaim first = new FolderClaim(out, Plan.of(study).study(), new Shard(1, 2), false)) {
            first.take();
            study.seed = 2;
            assertThatThrownBy(() -> new FolderClaim(out, Plan.of(study).study(), new Shard(2, 2), false))
                    .hasMessageContaining("other settings (seed)");
        }
        assertThat(StudyRunner.run(study, out.path()).study().seed).isEqualTo(2);
    }

    @Test
    void anEditedProfileDoesNotResume() throws IOException {
        String profile = """
                {"name": "lab", "recognise": {"signature": ["bytes", "proto"]}, "label": "label", "ignore": {"noise": ["%s"]}}
                """;
        Path file = Files.writeString(folder.resolve("lab.json"), profile.replace("%s", "duration"));
        study.profile = List.of(file.toString());
        StudyRunner.run(study, out.path());
        Files.writeString(file, profile.replace("%s", "bytes"));
        assertThatThrownBy(() -> StudyRunner.run(study, out.path())).hasMessageContaining("another reading");
        Files.writeString(
                file, profile.replace("%s", "duration").replace("\"label\":", "\"benign\": \"scan\", \"label\":"));
        assertThatThrownBy(() -> StudyRunner.run(study, out.path())).hasMessageContaining("another reading");
    }
}
