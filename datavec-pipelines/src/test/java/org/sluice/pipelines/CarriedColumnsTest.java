package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.core.Monitor;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.read.Chunks;
import org.sluice.pipelines.read.FlowChunk;
import org.sluice.pipelines.table.DecimalMark;

class CarriedColumnsTest {
    @Test
    void parquetNumbersKeepTheirDigits() {
        List<String> columns = List.of("bytes", "flow_id", "hash", "rate", "cost");
        Schema schema = Schema.of(List.of(Feature.number("bytes")), List.of());
        List<Path> file = List.of(Path.of("src/test/resources/reference/exact.parquet"));
        try (Chunks chunks = new Chunks(file, schema, columns, DecimalMark.UNKNOWN, Monitor.SILENT)) {
            FlowChunk chunk = Objects.requireNonNull(chunks.next());
            assertThat(IntStream.range(0, columns.size()).mapToObj(column -> chunk.carried(0, column)))
                    .containsExactly("1", "9007199254740993", "18446744073709551615", "0.1", "7.00");
            assertThat(chunk.rows().value(0, 0)).isEqualTo(1);
        }
    }
}
