package org.sluice.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.InputException;

class DatasetFileTest {
    private static final Schema SCHEMA = new Schema(
            List.of(Feature.number("größe"), new Feature("proto", List.of("tcp", "udp"))),
            List.of("a", "b"),
            "a",
            Map.of("profile", "p"));
    private static final Dataset ROWS = Dataset.of(
            SCHEMA, new float[][] {{Float.NaN, -0f, Float.NEGATIVE_INFINITY}, {0, 1, 1}}, new int[] {0, 1, 0});

    @Test
    void keepsEverythingThatRowsCarry(@TempDir Path folder) {
        Path file = folder.resolve("rows.bin");
        Dataset rich = ROWS.withWeights(new float[] {1, 2, 3})
                .withTag(Tag.TIME, new int[] {7, 8, 9})
                .withTag(Tag.COPIES, new int[] {4, 5, 6})
                .select(new int[] {2, 0})
                .heldOut();
        for (Dataset rows : List.of(ROWS, rich, ROWS.slice(0, 0))) {
            DatasetFile.write(rows, file);
            Dataset read = DatasetFile.read(file);

            assertThat(read.schema()).isEqualTo(SCHEMA);
            assertThat(read.rowMajor(0, read.rows())).isEqualTo(rows.rowMajor(0, rows.rows()));
            assertThat(read.labels()).isEqualTo(rows.labels());
            assertThat(read.weights()).isEqualTo(rows.weights());
            assertThat(read.isWeighted()).isEqualTo(rows.isWeighted());
            assertThat(read.isHeldOut()).isEqualTo(rows.isHeldOut());
            Arrays.stream(Tag.values()).forEach(tag -> assertThat(read.tag(tag)).isEqualTo(rows.tag(tag)));
        }
    }

    @Test
    void refusesAFileCutAtAnyLength(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("rows.bin");
        DatasetFile.write(ROWS, file);
        byte[] whole = Files.readAllBytes(file);
        for (int length = 0; length < whole.length; length += 3) {
            Path cut = Files.write(folder.resolve(length + ".bin"), Arrays.copyOf(whole, length));

            assertThatThrownBy(() -> DatasetFile.read(cut))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("Delete it");
        }
    }

    @Test
    void refusesADamagedHeader(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("rows.bin");
        DatasetFile.write(ROWS, file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[Integer.BYTES] = '?';
        Files.write(file, bytes);

        assertThatThrownBy(() -> DatasetFile.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Delete it");
    }
}
