package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.study.Study;

/** The manual's commands, code and links. */
class DocsTest {
    private static final Path ROOT = Path.of(System.getProperty("sluice.root"));
    private static final Set<String> SAMPLE_FILES = Set.of("flows.csv", "test.csv", "today.csv");
    private static final Pattern LOCAL_PATH = Pattern.compile("results/.*|splits/|[\\w-]+\\.(csv|yaml|sluice)");
    private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\n");
    /** What a sample may take from the text before it. */
    private static final String GIVEN = """
            import org.sluice.core.data.Dataset;
            import org.sluice.core.detect.Detector;
            import org.sluice.core.learn.Learner;
            import org.sluice.core.split.Split;
            import org.sluice.experiments.study.Study;
            import org.sluice.pipelines.Recipe;

            class Given {
                Study study = new Study();
                { study.data = java.util.List.of("flows.csv"); study.models = java.util.List.of("cart"); }
                Split split = study.split(1);
                Dataset train = split.train(), test = split.test();
                Detector detector = Detector.fit(Recipe.DEFAULT, Learner.named("cascade"), train, 1);

                public static void main(String[] samples) throws Exception {
                    for (String sample : samples) {
                        ((java.util.concurrent.Callable<?>) Class.forName(sample).getDeclaredConstructor().newInstance()).call();
                    }
                    Given given = new Given();
                    Detector own = Detector.fit(Recipe.DEFAULT, Learner.of(new Centroids()), given.train, 1);
                    System.out.println("Own model learns: " + (org.sluice.core.metrics.Metric.BALANCED_ACCURACY.of(own.evaluate(given.test)) > 0.7));
                }
            }
            """;

    @TempDir
    Path folder;

    static Stream<Path> pages() {
        return Stream.concat(
                        Stream.of(ROOT.resolve("README.md")),
                        Arrays.stream(ROOT.resolve("docs").toFile().listFiles()).map(File::toPath))
                .filter(page -> page.toString().endsWith(".md"))
                .sorted();
    }

    @BeforeEach
    void writeSamples() throws IOException {
        for (String name : SAMPLE_FILES) {
            Tables.flows(folder.resolve(name), 400, name.hashCode());
        }
    }

    /** Commands on the sample files are run. Those that need real datasets or a cluster only have their options checked. */
    @ParameterizedTest
    @MethodSource("pages")
    void commandsWork(Path page) throws IOException {
        for (String yaml : blocks(page, "yaml")) {
            assertThat(Study.load(Files.writeString(folder.resolve("study.yaml"), yaml))
                            .check()
                            .entrants())
                    .isNotEmpty();
        }
        for (String line : String.join("", blocks(page, "sh"))
                .replace("\\\n", " ")
                .lines()
                .filter(text -> text.matches("(\\./|bin/)?sluice .*"))
                .toList()) {
            List<String> words =
                    Stream.of(line.split(" +#| +[|>]")[0].split(" +")).skip(1).toList();
            assertThat(Sluice.parser(words.toArray(String[]::new))
                            .parseArgs(words.toArray(String[]::new))
                            .hasSubcommand())
                    .as(line)
                    .isTrue();
            List<Object> local = new ArrayList<>(words.stream()
                    .map(word -> LOCAL_PATH.matcher(word).matches() ? folder.resolve(word) : word)
                    .toList());
            boolean hasItsInput = local.stream().anyMatch(word -> word instanceof Path path && Files.exists(path));
            if (hasItsInput
                    && Set.of("run", "predict", "inspect", "report", "splits", "train", "evaluate", "describe")
                            .contains(words.get(0))
                    && !line.matches(".*(cuda|shard).*")) {
                if (words.get(0).equals("run") && !words.contains("--out")) {
                    local.addAll(List.of("--out", Files.createTempDirectory(folder, "out")));
                }
                Cli.run(local).succeeded();
            }
        }
    }

    /** Each sample compiles with the imports that it shows, and runs. */
    @Test
    void codeWorks() throws Exception {
        List<String> files = new ArrayList<>(
                List.of(Files.writeString(folder.resolve("Given.java"), GIVEN).toString()));
        List<Object> samples = new ArrayList<>();
        for (String code :
                pages().flatMap(page -> blocks(page, "java").stream()).toList()) {
            Matcher declared =
                    Pattern.compile("(?m)^public (?:final )?class (\\w+)").matcher(code);
            boolean whole = declared.find();
            String name = whole ? declared.group(1) : "Sample" + files.size();
            String source = whole
                    ? code
                    : "%s class %s extends Given implements java.util.concurrent.Callable<Object> { public Object call() throws Exception {%n%s return null; } }"
                            .formatted(
                                    IMPORT.matcher(code)
                                            .results()
                                            .map(MatchResult::group)
                                            .collect(Collectors.joining()),
                                    name,
                                    IMPORT.matcher(code).replaceAll(""));
            files.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
            samples.addAll(whole ? List.of() : List.of(name));
        }
        files.addAll(0, List.of("-proc:none", "-d", folder.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, messages, messages, files.toArray(String[]::new)))
                .as(messages.toString(StandardCharsets.UTF_8))
                .isZero();
        Files.copy(folder.resolve("flows.csv"), folder.resolve("train.csv"));
        ProcessBuilder java = Cli.java("Given", List.of(), samples).directory(folder.toFile());
        int classPath = java.command().indexOf("-cp") + 1;
        java.command().set(classPath, java.command().get(classPath) + File.pathSeparator + folder);
        Process program = java.start();
        String output = new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(program.waitFor()).as(output).isZero();
        assertThat(output).contains("Own model learns: true");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Files.readAllLines(target).stream()
                                .filter(line -> line.startsWith("#"))
                                .map(heading -> heading.replaceAll("[^\\w -]", "")
                                        .strip()
                                        .replace(' ', '-')
                                        .toLowerCase(Locale.ROOT)))
                        .contains(link.group(2));
            }
        }
    }

    static List<String> blocks(Path page, String language) {
        try {
            return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                    .matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
