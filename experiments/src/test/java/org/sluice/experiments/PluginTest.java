package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Checksums;

/** Real jars, through the launcher. */
class PluginTest {
    private static final List<String> RUN =
            List.of("run", "--data", "flows.csv", "--models", "cart,ALWAYS", "--out", "out");

    @TempDir
    Path folder;

    @BeforeEach
    void writeFlows() throws IOException {
        Tables.flows(folder.resolve("flows.csv"), 400, 1);
    }

    private Cli sluice(String plugins, List<String> arguments, String... more) throws Exception {
        Path launcher = Path.of(System.getProperty("sluice.root"), "experiments/src/main/dist/bin/sluice");
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(List.of("bash", launcher.toString()), arguments, List.of(more))
                        .flatMap(List::stream)
                        .toList());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "SLUICE_CLASSPATH", System.getProperty("java.class.path"),
                        "SLUICE_PLUGINS", plugins));
        Path out = folder.resolve("stdout.txt");
        Process process =
                builder.directory(folder.toFile()).redirectOutput(out.toFile()).start();
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Cli(process.waitFor(), Files.readString(out), err);
    }

    private String accuracy() throws IOException {
        return Tables.scores(folder.resolve("out")).get(1).get("accuracy");
    }

    @Test
    void aRebuiltJarIsAChangedInput() throws Exception {
        Path jar = new OwnFiles(folder).jar("Always", "Always", 1);
        Files.createFile(folder.resolve("broken"));
        Cli failed = sluice("Always.jar", RUN);
        assertThat(failed.code()).isEqualTo(1);
        assertThat(failed.err()).contains("always on repeat 1 of flows failed", "a slip", "\tat Always.fit(");
        assertThat(Tables.scores(folder.resolve("out"))).hasSize(1);

        Files.delete(folder.resolve("broken"));
        assertThat(sluice("Always.jar", RUN).succeeded().err()).contains("1 finished fits");
        assertThat(accuracy()).isEqualTo("0.7");
        assertThat(folder.resolve("out/run.json")).content().contains("Always.jar", Checksums.of(jar));

        List<String> predict = List.of("predict", "--model", "out/models/always.sluice", "--data", "flows.csv");
        assertThat(sluice("Always.jar", predict).succeeded().out()).contains("400,normal,0.70");
        sluice("", predict).refused("needs the plug-in 'always'", "SLUICE_PLUGINS");
        Cli.run("splits", folder.resolve("out"), "--out", folder.resolve("splits"))
                .succeeded();

        new OwnFiles(folder).jar("Always", "Always", 0);
        sluice("Always.jar", RUN).refused("for always, plug-in jar was");
        assertThat(sluice("./*", RUN, "--replace-changed").succeeded().err()).contains("1 finished fits");
        assertThat(accuracy()).isEqualTo("0.25");
    }

    @Test
    void aNameThatIsUsedTwiceIsRefused() throws Exception {
        new OwnFiles(folder).jar("Always", "Always", 1);
        new OwnFiles(folder).jar("Other", "always", 0);
        sluice("Always.jar:Other.jar", RUN).refused("Always.jar", "Other.jar");
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
