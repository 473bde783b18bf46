package org.sluice.experiments.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.InputException;
import org.sluice.core.Json;

class StudyYamlTest {
    @TempDir
    Path folder;

    private Study read(String yaml) throws IOException {
        return Study.load(Files.writeString(folder.resolve("study.yaml"), yaml));
    }

    @ParameterizedTest
    @CsvSource({"1_000, 1000", "010, 8", "0x1F, 31", "0b11, 3", "+5, 5"})
    void wholeNumbersAreThoseOfYaml11(String text, long seed) throws IOException {
        assertThat(read("seed: " + text).seed).isEqualTo(seed);
    }

    @ParameterizedTest
    @CsvSource({"yes, true", "On, true", "TRUE, true", "NO, false", "off, false"})
    void wordsAreBooleansOnlyWhereOneIsWanted(String word, boolean value) throws IOException {
        Study study = read("halving: " + word + "\nbenign: " + word);
        assertThat(study.halving).isEqualTo(value);
        assertThat(study.benign).isEqualTo(word);
    }

    @Test
    void settingsKeepTheirSpelling() throws IOException {
        Study study = read("test_share: .2_5\nspace:\n  a.b: [010, 1.50, no]\n---\n");
        assertThat(study.testShare).isEqualTo(0.25);
        assertThat(study.space).containsEntry("a.b", "010,1.50,no");
    }

    @ParameterizedTest
    @CsvSource({"label", "name"})
    void surrogatePairsMayLieAnywhere(String key) throws IOException {
        // The keys' lengths differ by one, so with one of them a pair lies across any given place.
        Study study = read(key + ": " + "😀".repeat(50_000));
        assertThat(study.label != null ? study.label : study.name).hasSize(100_000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "label: ~ | the value of 'label' is missing",
                "halving: maybe | the value of 'halving' is missing or of the wrong kind",
                "folds: 2.5 | the value of 'folds' is missing or of the wrong kind",
                "sed: 2 | Did you mean 'seed'?",
                "{seed: 1, seed: 2} | Duplicate",
                "models: [a | while parsing a flow sequence"
            })
    void mistakeIsRefusedWithItsLine(String yaml, String reason) {
        assertThatThrownBy(() -> read("# A study\n" + yaml))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 2", reason);
    }

    @Test
    void keysKeepTheOrderThatFingerprintsRestOn() {
        assertThat(Json.MAPPER.valueToTree(new Study()).propertyNames())
                .startsWith("name", "data", "test", "label", "benign")
                .containsSubsequence("portable_features", "datasets", "models", "set", "recipe");
    }
}
