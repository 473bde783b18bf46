package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Json;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.prepare.Transformer;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyRunner;

/** A user's own network, space, DataVec process and preparation, in a study. */
class OwnPartsTest {
    @TempDir
    Path folder;

    private Path data;
    private Path out;
    private OwnFiles own;

    @BeforeEach
    void writeFlows() throws IOException {
        data = Tables.flows(folder.resolve("flows.csv"), 800, 1);
        out = folder.resolve("out");
        own = new OwnFiles(folder);
    }

    private Cli run(int width) throws IOException {
        return Cli.run(
                "run",
                "--data",
                data,
                "--out",
                out,
                "--models",
                "mine=dl4j,found=dl4j,cascade",
                "--trials",
                3,
                "--save-predictions",
                "--set",
                "mine.network=" + own.network(width),
                "--set",
                "found.space=" + own.space(),
                "--set",
                "cascade.filter=mine",
                "--set",
                "cascade.members=1",
                "--transform",
                own.process());
    }

    @Test
    void threeJsonFilesRunResumeAndAreNoLongerNeeded() throws IOException {
        run(16).succeeded();
        List<Map<String, String>> scores = Tables.scores(out);
        assertThat(scores)
                .hasSize(3)
                .allSatisfy(row -> assertThat(Double.parseDouble(row.get("balanced_accuracy")))
                        .isGreaterThan(0.8));
        assertThat(Tables.read(out.resolve("search/found.csv")))
                .hasSize(3)
                .allSatisfy(row -> assertThat(row.get("network"))
                        .containsIgnoringCase("tanh")
                        .containsIgnoringCase("adam")
                        .doesNotContain("{"));
        run(17).refused("mine.network");

        Path repeat = out.resolve("journal/datasets/flows/repeat-1");
        int units = repeat.resolve("search-found").toFile().list().length;
        for (Path gone : List.of(
                repeat.resolve("found.json"),
                repeat.resolve("search-found/result.json"),
                own.network(16),
                own.space(),
                own.process())) {
            Files.delete(gone);
        }
        Cli.run("run", out.resolve("resolved-study.yaml"), "--out", out).succeeded();
        assertThat(repeat.resolve("search-found").toFile().list()).hasSize(units);
        assertThat(Tables.scores(out)).isEqualTo(scores);

        for (String model : List.of("mine", "found", "cascade")) {
            List<Map<String, String>> again = Tables.parse(
                    Cli.run("predict", "--model", out.resolve("models/" + model + ".sluice"), "--data", data)
                            .succeeded()
                            .out());
            assertThat(Tables.read(out.resolve("predictions/flows/repeat-1/" + model + ".csv")))
                    .allSatisfy(row -> assertThat(again.get(Integer.parseInt(row.get("line")) - 2))
                            .containsEntry("prediction", row.get("prediction")));
        }
    }

    @Test
    void aPreparationOfOnesOwnLoadsAgainBesideTheBuiltInOne() {
        Study study = new Study();
        study.data = List.of(data.toString());
        study.models = List.of("cart");
        study.preparation = new FirstColumn();
        Results results = StudyRunner.run(study, out);
        Detector loaded = Detector.load(out.resolve("models/cart.sluice"));
        assertThat(loaded.transformer()).isInstanceOf(FirstColumn.Fitted.class);
        assertThat(loaded.evaluate(study.split(1).test()).counts())
                .isEqualTo(results.fits().get(0).test().rows().counts());
    }

    /** Keeps one column as it is. Its reader accepts any text, and must not be given the built-in preparation's models. */
    public static final class FirstColumn implements Preparation, Transformer.Reader {
        record Fitted(String name) implements Transformer {
            @Override
            public List<Feature> inputs() {
                return List.of(Feature.number(name));
            }

            @Override
            public Dataset apply(Dataset raw) {
                return raw.withColumns(
                        inputs(),
                        new float[][] {raw.column(raw.schema().featureNames().indexOf(name))});
            }

            @Override
            public String toJson() {
                return Json.MAPPER.valueToTree(List.of(name)).toString();
            }
        }

        @Override
        public Settings settings() {
            return Settings.defaults(NAME, List.of());
        }

        @Override
        public Preparation with(Map<String, String> changes) {
            return this;
        }

        @Override
        public Prepared fit(Dataset train, FitContext context) {
            Fitted fitted = new Fitted(train.features().get(0).name());
            return new Prepared() {
                @Override
                public Dataset trainingRows(CategoryEncoding encoding) {
                    return fitted.apply(train);
                }

                @Override
                public Transformer transformer(CategoryEncoding encoding) {
                    return fitted;
                }
            };
        }

        @Override
        public Transformer fromJson(String json) {
            return new Fitted(json.replaceAll("\\W", ""));
        }
    }
}
