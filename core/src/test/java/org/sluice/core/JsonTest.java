package org.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    enum Side {
        LEFT;

        @Override
        public String toString() {
            return "on the left";
        }
    }

    record Stored(int rowCount, Side side, List<Double> scores, String name) {}

    @TempDir
    Path folder;

    @Test
    void storedBytesStayAsReleased() throws IOException {
        Path file = folder.resolve("a.json");
        Stored stored = new Stored(3, Side.LEFT, List.of(1e-7, Double.NaN), "a/😀");
        Json.write(file, stored);
        assertThat(Files.readString(file))
                .isEqualTo(
                        "{\"row_count\":3,\"side\":\"LEFT\",\"scores\":[1.0E-7,\"NaN\"],\"name\":\"a/\\uD83D\\uDE00\"}");
        assertThat(Json.read(file, Stored.class)).isEqualTo(stored);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"row_count\":", "{}", "{\"row_count\":null}", "{\"row_count\":1,\"more\":1}"})
    void damagedRecordIsRefused(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("a.json"), text);
        assertThatThrownBy(() -> Json.read(file, Stored.class))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("missing or damaged")
                .hasMessageNotContaining("\n");
    }

    @Test
    void missingFileIsRefused() {
        assertThatThrownBy(() -> Json.read(folder.resolve("none.json"), Stored.class))
                .isInstanceOf(InputException.class);
    }

    @Test
    void limitsSeeNumbersInText() {
        assertThat(Json.MAPPER
                        .readTree("[7, \" 8 \", \"relu\", {}, null]")
                        .valueStream()
                        .map(Json::lenientNumber))
                .containsExactly(7.0, 8.0, 0.0, 0.0, 0.0);
    }
}
