package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.sluice.pipelines.Fixtures.real;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.prepare.Transformer;
import org.sluice.pipelines.inspect.Overlap;
import org.sluice.pipelines.transform.CategoryTransform;

/** The published files, against counts taken independently with pandas and awk. */
class PublicDatasetsTest {
    @ParameterizedTest
    @CsvSource({
        "kdd99/kddcup.data_10_percent.gz, kdd99, 494021, 23, 41",
        "nsl-kdd, nsl-kdd, 148517, 40, 41",
        "unsw-nb15, unsw-nb15, 82332, 10, 42",
        "cic-ids2017, cic-ids2017, 32152, 13, 77",
        "cic-ids2017-variants, cic-ids2017, 10968, 14, 76",
        "cic-ids2017-variants/labelledflows85_xss.csv.gz, cic-ids2017-labelled-flows, 652, 1, 78",
        "cic-ids2017-improved, cic-ids2017-improved, 43419, 16, 83",
        "cse-cic-ids2018, cse-cic-ids2018, 5594, 3, 78",
        "cse-cic-ids2018-variants, cse-cic-ids2018, 180, 15, 78",
        "litnet-2020, litnet-2020, 273444, 11, 19",
        "cicflowmeter/v3-layout.csv, cicflowmeter-v3, 200, 1, 78",
        "cicflowmeter/v4-layout.csv, cicflowmeter-v4, 200, 1, 78",
        "cicflowmeter, cicflowmeter-v3, 400, 2, 54"
    })
    void everyDatasetIsRecognisedAndCounted(String name, String profile, long rows, int classes, int features) {
        Inspection found = Inspection.of(Flows.read(real(name)), null);
        assertThat(found.profile()).isEqualTo(profile);
        assertThat(found.rows()).isEqualTo(rows);
        assertThat(found.classes()).hasSize(classes);
        assertThat(found.features())
                .hasSize(features)
                .doesNotContain(
                        "id",
                        "ID",
                        "label",
                        "difficulty",
                        "Flow ID",
                        "Source IP",
                        "Source Port",
                        "Timestamp",
                        "Attempted Category",
                        "Unnamed: 0",
                        "Fwd Header Length.1");
    }

    @Test
    void kddTestSetHasNewClassesANewServiceAndTrainingRows() {
        Flows train = Flows.read(real("kdd99/kddcup.data_10_percent.gz"));
        Flows test = train.readTest(List.of(real("kdd99/corrected.gz")), Monitor.SILENT);
        Overlap overlap = Objects.requireNonNull(Inspection.of(train, test).test());
        assertThat(train.dataset().rows()).isEqualTo(145_586);
        assertThat(train.dataset().schema().benign()).isEqualTo("normal");
        assertThat(test.dataset().rows()).isEqualTo(311_029);
        assertThat(overlap.unseenClasses()).hasSize(17);
        assertThat(overlap.rowsInTraining() / 311_029.0).isCloseTo(0.58, within(0.005));
        Transformer transformer =
                Recipe.DEFAULT.fit(train.dataset(), FitContext.of(1)).transformer(CategoryEncoding.CODES);
        assertThat(new HashSet<>(Fixtures.texts(transformer.apply(test.dataset()), "service")))
                .contains(CategoryTransform.OTHER);
    }

    @Test
    void everyKddAttackHasOneOfFourFamilies() {
        Flows flows = Fixtures.read(real("nsl-kdd"), ReadOptions.DEFAULT.withClasses(ClassLevel.FAMILY));
        assertThat(flows.dataset().classes()).containsExactly("dos", "normal", "probe", "r2l", "u2r");
    }

    @Test
    void unswHidesDuplicatesAndConflictsBehindItsId(@TempDir Path folder) throws IOException {
        Path swapped = Files.copy(
                real("unsw-nb15/UNSW_NB15_testing-set.csv.gz"), folder.resolve("UNSW_NB15_training-set.csv.gz"));
        Inspection found = Inspection.of(Flows.read(swapped), null);
        assertThat(found.rows() - found.duplicates()).isEqualTo(55_945);
        assertThat(found.label()).isEqualTo("attack_cat");
        assertThat(found.conflicts().rows()).isEqualTo(8_809);
        assertThat(found.conflicts().shares().get("Analysis")).isGreaterThan(0.5);
        assertThat(found.warnings()).singleElement().asString().contains("names swapped");
    }

    @Test
    void everyGarblingOfTheDashIsOneClass() {
        Inspection found = Inspection.of(
                Flows.read(real("cic-ids2017"), real("cic-ids2017-variants/labelledflows85_xss.csv.gz")), null);
        assertThat(found.classes()).containsEntry("Web Attack - XSS", 100L + 1 + 652 + 652);
        assertThat(found.infiniteCells()).containsKeys("Flow Bytes/s", "Flow Packets/s");
        assertThat(found.missingCells()).containsKey("Flow Bytes/s");
    }

    @Test
    void litnetKeepsOnlyWhatDescribesTheFlow() {
        Flows flows = Flows.read(real("litnet-2020"));
        assertThat(String.join(" ", flows.dataset().schema().featureNames()))
                .isEqualTo(
                        "td dp pr _flag1 _flag2 _flag3 _flag4 _flag5 _flag6 fwd stos ipkt ibyt opkt obyt dtos cl sl al");
        assertThat(flows.account().classes()).containsEntry("none", 455L);
        assertThat(flows.timeProblem()).isEmpty();
    }

    @Test
    void flowMeterVersionsThatDifferAreRefusedUnlessFeaturesArePortable() {
        Flows plain = Flows.read(real("cic-ids2017"));
        assertThat(plain.readTest(List.of(real("cse-cic-ids2018")), Monitor.SILENT)
                        .dataset()
                        .rows())
                .isEqualTo(5_594);
        for (String other : List.of("cic-ids2017-improved", "cicflowmeter/v4-layout.csv")) {
            assertThatThrownBy(() -> plain.readTest(List.of(real(other)), Monitor.SILENT))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(
                            "ACK Flag Count", "SYN Flag Count", "Init_Win_bytes_forward", "--portable-features");
        }
        Schema portable = Fixtures.read(real("cic-ids2017-improved"), ReadOptions.DEFAULT.withPortableFeatures(true))
                .dataset()
                .schema();
        AtomicLong rows = new AtomicLong();
        List<Path> layouts = Stream.of("cic-ids2017", "cse-cic-ids2018", "cse-cic-ids2018-variants", "cicflowmeter")
                .map(Fixtures::real)
                .toList();
        FlowStream.forEachChunk(layouts, portable, Monitor.SILENT, chunk -> rows.addAndGet(chunk.rows()));
        assertThat(rows).hasValue(32_152 + 5_594 + 180 + 400);
    }
}
