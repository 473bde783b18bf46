package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.datavec.api.transform.TransformProcess;
import org.datavec.api.writable.FloatWritable;
import org.datavec.api.writable.Text;
import org.datavec.api.writable.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Tag;
import org.sluice.core.device.Device;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.prepare.Transformer;
import org.sluice.pipelines.sample.CostWeights;
import org.sluice.pipelines.sample.RandomOverSampler;
import org.sluice.pipelines.sample.Smote;
import org.sluice.pipelines.sample.UnderSampler;
import org.sluice.pipelines.select.ConstantFilter;
import org.sluice.pipelines.select.CorrelationFilter;
import org.sluice.pipelines.select.KBest;
import org.sluice.pipelines.select.RarestFirst;
import org.sluice.pipelines.select.VifElimination;
import org.sluice.pipelines.transform.CategoryTransform;
import org.sluice.pipelines.transform.FillTransform;
import org.sluice.pipelines.transform.ProcessTransformer;
import org.sluice.pipelines.transform.QuantileTransform;

class RecipeTest {
    private static final FitContext CONTEXT = FitContext.of(1);
    private static final Transformer.Reader READER =
            ServiceLoader.load(Transformer.Reader.class).findFirst().orElseThrow();

    private final Dataset train = Fixtures.referenceRowsWithCategories();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(CategoryEncoding.class)
    void trainingSavedAndRecordWiseTransformsAllAgree(CategoryEncoding encoding) {
        Dataset raw = Flows.read(Fixtures.write(
                        folder,
                        "a.csv",
                        "a,same,proto,label\n0.1,7,tcp,x\ninf,7,udp,y\n,7,tcp,x\n1e9,7,icmp,y\n33,7,tcp,x\n"))
                .dataset();
        Prepared prepared = Recipe.DEFAULT.fit(raw, CONTEXT);
        Dataset expected = prepared.trainingRows(encoding);
        String json = prepared.transformer(encoding).toJson();
        Fixtures.assertSameRows(READER.fromJson(json).apply(raw), expected);
        assertThat(READER.fromJson(json).toJson()).isEqualTo(json);
        TransformProcess process = TransformProcess.fromJson(json);
        assertThat(process.getFinalSchema().getColumnNames())
                .isEqualTo(expected.schema().featureNames());
        for (int row = 0; row < raw.rows(); row++) {
            List<Writable> cells = process.execute(List.of(
                    new FloatWritable(raw.value(row, 0)),
                    new Text(Fixtures.texts(raw, "proto").get(row))));
            for (int j = 0; j < expected.width(); j++) {
                Feature feature = expected.features().get(j);
                float value = expected.value(row, j);
                assertThat(cells.get(j).toString())
                        .isEqualTo(feature.categorical() ? feature.levels().get((int) value) : String.valueOf(value));
            }
        }
    }

    @Test
    void anUnseenCategoryHasItsOwnCodeOrNoColumn() {
        Prepared prepared = Recipe.DEFAULT.fit(train.where(row -> train.value(row, 7) != 1), CONTEXT);
        Dataset unseen = train.where(row -> train.value(row, 7) == 1);
        assertThat(prepared.transformer(CategoryEncoding.CODES).inputs().get(7).levels())
                .containsExactly("icmp", "udp");
        assertThat(Fixtures.texts(prepared.transformer(CategoryEncoding.CODES).apply(unseen), "proto"))
                .containsOnly("(other)");
        Dataset oneHot = prepared.transformer(CategoryEncoding.ONE_HOT).apply(unseen);
        assertThat(oneHot.schema().featureNames()).doesNotContain("proto=tcp");
        assertThat(Fixtures.column(oneHot, "proto=udp")).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "imbalance-study"})
    void changingTheTestRowsChangesNothingThatWasFitted(String recipe) {
        String rows = IntStream.range(0, 60)
                .mapToObj(row ->
                        row * row % 17 + "," + row % 7 + "," + (row % 4 == 0 ? "udp" : "tcp") + ",c" + row % 3 + "\n")
                .collect(Collectors.joining());
        Set<String> fitted = new HashSet<>();
        for (String test : List.of("1,2,tcp,c0\n", "9e9,-inf,arp,c1\n-5,,aaa,c2\n")) {
            Flows apart = Flows.read(Fixtures.write(folder, "train.csv", "a,b,proto,label\n" + rows));
            apart.readTest(List.of(Fixtures.write(folder, "test.csv", "a,b,proto,label\n" + test)), Monitor.SILENT);
            Dataset together = Flows.read(folder).dataset();
            for (Dataset training : List.of(
                    apart.dataset(), together.where(row -> Objects.requireNonNull(together.tag(Tag.FILE))[row] == 1))) {
                Prepared prepared = Recipe.named(recipe).fit(training, CONTEXT);
                fitted.add(prepared.transformer(CategoryEncoding.CODES).toJson()
                        + Arrays.deepHashCode(
                                prepared.trainingRows(CategoryEncoding.CODES).columns()));
            }
        }
        assertThat(fitted).hasSize(1);
    }

    @Test
    void noStepTakesHeldOutRows() {
        List<Consumer<Dataset>> fits = new ArrayList<>(List.of(
                rows -> Recipe.DEFAULT.fit(rows, CONTEXT),
                rows -> FillTransform.fit(rows, 0),
                rows -> QuantileTransform.fit(rows, 9),
                rows -> CategoryTransform.fit(rows, 9, Monitor.SILENT)));
        Stream.of(UnderSampler.fixed(5), new RandomOverSampler(5), new Smote(5, 5), new CostWeights(1))
                .forEach(step -> fits.add(rows -> step.resample(rows, 1)));
        Stream.of(
                        new ConstantFilter(),
                        new KBest(KBest.Score.ANOVA_F, 1),
                        new RarestFirst(1),
                        new CorrelationFilter(0.5),
                        new VifElimination(5))
                .forEach(step -> fits.add(step::select));
        assertThat(fits)
                .allSatisfy(fit ->
                        assertThatThrownBy(() -> fit.accept(train.heldOut())).hasMessageContaining("held out"));
    }

    @ParameterizedTest
    @CsvSource({
        "max_class_rows=20, 52, 9",
        "undersample=skewed, 59, 9",
        "oversample_to=40, 130, 9",
        "oversample_to=60 oversample=random, 180, 9",
        "oversample_to=60 oversample=noise, 170, 9",
        "features=4, 87, 4",
        "features=3 selector=chi2, 87, 3",
        "features=2 selector=rarest_first, 87, 2",
        "max_correlation=0.9 scaling=minmax, 87, 8",
        "max_vif=5 scaling=none, 87, 7"
    })
    void eachStepIsSwitchedByItsSettingsAndSaysWhatItDid(String settings, int rows, int width) {
        Map<String, String> changes = Pattern.compile(" ")
                .splitAsStream(settings)
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        List<String> notes = new ArrayList<>();
        Prepared prepared = Recipe.DEFAULT.with(changes).fit(train, new FitContext(1, Device.CPU, notes::add));
        Dataset data = prepared.trainingRows(CategoryEncoding.CODES);
        assertThat(List.of(data.rows(), data.width())).containsExactly(rows, width);
        assertThat(prepared.transformer(CategoryEncoding.CODES).apply(train).features())
                .isEqualTo(data.features());
        assertThat(notes).hasSize(1);
    }

    @Test
    void theStudyRecipeGivesTheSameUnitRowsAtAnyThreadCount() {
        Recipe recipe = Recipe.named("imbalance-study").with(Map.of("cost_power", "1"));
        Dataset one = Parallel.withThreads(1, () -> recipe.fit(train, CONTEXT).trainingRows(CategoryEncoding.ONE_HOT));
        Fixtures.assertSameRows(
                Parallel.withThreads(4, () -> recipe.fit(train, CONTEXT).trainingRows(CategoryEncoding.ONE_HOT)), one);
        assertThat(one.classCounts()).containsOnly(3_000);
        assertThat(one.isWeighted()).isTrue();
        float[] values = one.rowMajor(0, one.rows());
        assertThat(IntStream.range(0, values.length).allMatch(i -> values[i] >= 0 && values[i] <= 1))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "imbalance-study"})
    void oneRowIsEnough(String recipe) {
        Prepared prepared = Recipe.named(recipe).fit(train.slice(0, 1), CONTEXT);
        assertThat(READER.fromJson(
                                prepared.transformer(CategoryEncoding.ONE_HOT).toJson())
                        .apply(train)
                        .features())
                .isNotEmpty()
                .isEqualTo(prepared.trainingRows(CategoryEncoding.ONE_HOT).features());
    }

    @Test
    void theStoredFormatStillOpens() {
        Transformer saved = READER.fromJson("""
                {"actionList": [
                  {"transform": {"@class": "org.sluice.pipelines.transform.FillTransform",
                    "missing": -1.0, "ranges": {"a": [0.0, 10.0]}}},
                  {"transform": {"@class": "org.sluice.pipelines.transform.QuantileTransform",
                    "quantiles": {"a": {"ranks": [0, 3, 4], "values": [0.0, 2.0, 10.0]}}}},
                  {"transform": {"@class": "org.sluice.pipelines.transform.CategoryTransform",
                    "levels": {"p": ["tcp", "udp"]}, "oneHot": true}}],
                 "initialSchema": {"columns": [{"name": "a"}, {"name": "p", "stateNames": ["tcp", "udp"]}]}}""");
        Dataset raw = Flows.read(Fixtures.write(folder, "a.csv", "p,a,label\nudp,2,x\ntcp,6,x\narp,inf,x\n"))
                .dataset();
        assertThat(saved.apply(raw).columns()).isDeepEqualTo(new float[][] {{0.5f, 0.875f, 1}, {0, 1, 0}, {1, 0, 0}});
    }

    @Test
    void aMissingFeatureIsNamed() {
        Transformer transformer = Recipe.DEFAULT.fit(train, CONTEXT).transformer(CategoryEncoding.CODES);
        assertThatThrownBy(() -> transformer.apply(Fixtures.referenceRows()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("proto, state");
    }

    @Test
    void aDamagedOrForeignPreparationIsRefused() {
        String json = Recipe.DEFAULT
                .fit(train, CONTEXT)
                .transformer(CategoryEncoding.CODES)
                .toJson();
        List<String> damaged = List.of(
                "",
                "[]",
                json.substring(0, json.length() / 2),
                json.replaceFirst("\"ranks\":\\[\\d+", "$0, 0"),
                json.replaceFirst("\"values\":\\[", "$01e30, "),
                json.replace(
                        FillTransform.class.getName(),
                        "org.datavec.api.transform.transform.column.RemoveColumnsTransform"),
                json.replaceFirst("\"icmp\"", "\"other\""),
                json.replace("\"x1\"", "\"x0\""));
        assertThat(damaged)
                .allSatisfy(
                        text -> assertThatThrownBy(() -> READER.fromJson(text)).isInstanceOf(InputException.class));
    }

    @ParameterizedTest
    @CsvSource({"history,(other)", "state,s"})
    void anotherLetterCaseIsAnUnseenValueOnlyWhereCaseHasAMeaning(String name, String expected) {
        Dataset codes = Fixtures.numbers(new int[] {0, 1}, new float[] {0, 1});
        Dataset seen = codes.withColumns(List.of(new Feature(name, List.of("d", "s"))), codes.columns());
        Dataset later = codes.withColumns(List.of(new Feature(name, List.of("S", "d"))), codes.columns());
        assertThat(Fixtures.texts(CategoryTransform.fit(seen, 9, Monitor.SILENT).apply(later), name))
                .containsExactly(expected, "d");
    }

    @Test
    void aProcessStillRunsAfterJavaSerialization() throws IOException {
        Dataset raw = Flows.read(Fixtures.write(folder, "a.csv", "a,proto,label\n2,tcp,x\n6,udp,y\n"))
                .dataset();
        String json = Recipe.DEFAULT
                .fit(raw, CONTEXT)
                .transformer(CategoryEncoding.ONE_HOT)
                .toJson();
        TransformProcess sent = SerializationUtils.roundtrip(TransformProcess.fromJson(json));
        assertThat(sent.execute(List.of(new FloatWritable(3), new Text("udp"))))
                .extracting(Writable::toFloat)
                .containsExactly(0.25f, 0f, 1f);
        assertThat(sent)
                .extracting(TransformProcess::toJson)
                .isEqualTo(
                        ((ProcessTransformer) READER.fromJson(json)).process().toJson());
        assertThat(Json.MAPPER.readTree(sent.toJson())).isEqualTo(Json.MAPPER.readTree(json));
    }
}
