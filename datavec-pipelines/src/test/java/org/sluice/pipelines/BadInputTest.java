package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Limits;

class BadInputTest {
    private static final String GOOD = "a,b,label\n1,2,normal\n3,4,scan\n";

    @TempDir
    Path folder;

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("", "is empty"),
                Arguments.of("\n \n", "is empty"),
                Arguments.of("a,b,label\n", "header but no rows"),
                Arguments.of("a,attack,label\n", "header but no rows"),
                Arguments.of("1,2,normal\n3,4,scan\n", "has no header"),
                Arguments.of("\0\0\1\2".repeat(50), "not a text table"),
                Arguments.of(GOOD + "5,scan\n", "line 4: the row has 2 cells where 3"),
                Arguments.of(GOOD + "5,6,7,scan\n", "line 4: the row has 4 cells where 3"),
                Arguments.of("a,b,label\n1,2\n", "line 2: the row has 2 cells"),
                Arguments.of(GOOD + "5,six,scan\n", "line 4, column 2 ('b'): 'six' is not a number"),
                Arguments.of("a,b,label\n1,two,x\n3,4,y\n", "line 2, column 2 ('b'): 'two'"),
                Arguments.of(GOOD + "b,a,label\n", "line 4, column 1"),
                Arguments.of(GOOD + "5,6,\n", "line 4, column 3 ('label'): the label is empty"),
                Arguments.of(GOOD + "5,6,\"scan\n7,8,scan\n", "line 4: a quoted cell is never closed"),
                Arguments.of(GOOD + "5,6,norm", "line 4: the file seems cut off inside the label 'norm'"),
                Arguments.of("a;b;label\n1,234;2;x\n", "'1,234' could have a decimal comma or a thousands separator"),
                Arguments.of("a,a,label\n1,2,x\n", "two different columns named 'a'"),
                Arguments.of("a,b,c\n1,2,3\n", "Name it with --label"),
                Arguments.of("a,class,label\n1,x,y\n", "it could be 'class', 'label'"),
                Arguments.of("id,label\n1,x\n", "no column left"),
                Arguments.of("a,b,label\n" + "1,,x\n".repeat(600) + "1,5,x\n1,6,x\n1,oops,x\n", "line 604, column 2"),
                Arguments.of(
                        GOOD + "1,2," + "x".repeat(Limits.LINE_BYTES) + "\n",
                        "line 4: the line is longer than the limit"),
                Arguments.of(lines(Limits.CLASSES + 1, row -> "1,2,c" + row), "limit of 1000 classes"),
                Arguments.of("c,".repeat(Limits.COLUMNS) + "label\n", "the limit is 10000"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void aFaultNamesItsPlace(String text, String message) {
        assertRefused(Fixtures.write(folder, "bad.csv", text), message);
    }

    @Test
    void missingAndTruncatedFilesAreNamed() throws IOException {
        assertRefused(folder.resolve("absent.csv"), "There is no file");
        assertRefused(folder, "holds no data files");
        byte[] text = lines(300_000, row -> row + ",2,x").getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(text);
        }
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            out.putNextEntry(new ZipEntry("a.csv"));
            out.write(text);
        }
        for (byte[] whole : List.of(
                gzip.toByteArray(), zip.toByteArray(), Files.readAllBytes(Fixtures.resource("snappy.parquet")))) {
            for (int length : new int[] {20, whole.length - 30}) {
                assertRefused(Fixtures.write(folder, "cut", Arrays.copyOf(whole, length)), "truncated or damaged");
            }
        }
    }

    @Test
    void anUnknownColumnOrClassSuggestsTheNearest() {
        Path file = Fixtures.write(folder, "a.csv", GOOD);
        assertThatThrownBy(() -> Fixtures.read(file, ReadOptions.DEFAULT.withLabel("lable")))
                .hasMessageContaining("Did you mean 'label'?");
        assertThatThrownBy(() -> Fixtures.read(file, ReadOptions.DEFAULT.withDrop(List.of("bb"))))
                .hasMessageContaining("Did you mean 'b'?");
        assertThatThrownBy(() -> Fixtures.read(file, ReadOptions.DEFAULT.withBenign("norml")))
                .hasMessageContaining("Did you mean 'normal'?");
        assertThatThrownBy(() -> Fixtures.read(file, ReadOptions.DEFAULT.withKeep(List.of("label"))))
                .hasMessageContaining("is the label");
    }

    @Test
    void filesOfDifferentDatasetsAreNotMixed() {
        Fixtures.write(folder, "a.csv", GOOD);
        Fixtures.write(folder, "b.csv", "a,x,y,label\n1,2,3,normal\n");
        assertRefused(folder, "too few columns in common");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "a,b,label\n", "\n"));
    }

    private static void assertRefused(Path file, String message) {
        assertThatThrownBy(() -> Flows.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file.toString(), message);
    }

    @Test
    void aBrokenLinkInAFolderIsNotPassedOver() throws IOException {
        Fixtures.write(folder, "days/monday.csv", GOOD);
        Files.createSymbolicLink(folder.resolve("days/tuesday.csv"), folder.resolve("unmounted/tuesday.csv"));
        assertRefused(folder.resolve("days"), "tuesday.csv is a link to a file that is not there");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(%s)", "%s-", "$%s", "-$%s", "%s \u20ac", "%s ms"})
    void decoratedNumbersAreAFaultAndNoCategory(String form) {
        Path file = Fixtures.write(folder, "bad.csv", lines(30, row -> "1," + form.formatted(7 * row) + ",x"));
        assertRefused(file, "line 2, column 2 ('b'): '" + form.formatted(0) + "' is not a number");
    }

    @Test
    void aLabelThatIsCutOffIsAlsoFoundInAPartitionedFolder() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("flows/site=a")).resolve("part.csv"), GOOD + "5,6,norm");
        assertThatThrownBy(() -> Flows.read(folder.resolve("flows")))
                .hasMessageContaining("cut off inside the label 'norm'");
    }
}
