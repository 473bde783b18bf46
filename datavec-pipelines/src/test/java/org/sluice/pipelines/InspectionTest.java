package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.pipelines.inspect.Conflicts;
import org.sluice.pipelines.inspect.Giveaway;
import org.sluice.pipelines.inspect.Overlap;

class InspectionTest {
    @TempDir
    Path folder;

    @Test
    void countsConflictsCellsAndOverlapOfAKnownTable() {
        Flows train = Flows.read(Fixtures.write(folder, "a.csv", """
                a,b,c,label
                1,inf,7,normal
                1,inf,7,normal
                2,,7,normal
                3,0,7,normal
                4,0,7,normal
                4,0,7,scan
                5,0,7,scan
                """));
        Flows test = train.readTest(
                List.of(Fixtures.write(folder, "b.csv", "label,c,b,a\nSCAN,7,0,3\nworm,7,0,9\nworm,7,0,9\n")),
                Monitor.SILENT);
        Inspection found = Inspection.of(train, test);
        assertThat(found.classes()).containsExactly(entry("normal", 5L), entry("scan", 2L));
        assertThat(found.duplicates()).isEqualTo(1);
        assertThat(found.imbalanceRatio()).isEqualTo(2.5);
        assertThat(found.imbalanceGrade()).isEqualTo("modest");
        assertThat(found.conflicts()).isEqualTo(new Conflicts(2, Map.of("normal", 0.25, "scan", 0.5), (0.75 + 1) / 2));
        assertThat(found.missingCells()).containsOnly(entry("b", 1L));
        assertThat(found.infiniteCells()).containsOnly(entry("b", 2L));
        assertThat(found.constant()).containsExactly("c");
        assertThat(found.test()).isEqualTo(new Overlap(3, 1, Map.of("scan", 1L, "worm", 2L), List.of("worm")));
        assertThat(Json.MAPPER.valueToTree(found).propertyNames())
                .startsWith("profile", "rows", "duplicates", "classes", "features", "ignored");
        assertThat(found.toText()).contains("caps balanced accuracy at 0.8750", "1 (33.33%) also occur in training");
    }

    @Test
    void findsAFeatureThatGivesOneClassAway() {
        SplittableRandom random = new SplittableRandom(1);
        String rows = IntStream.range(0, 300)
                .mapToObj(row -> (row % 3 == 2 ? 444 : 1 + 2 * random.nextInt(500)) + "," + random.nextInt(1_000) + ",c"
                        + row % 3 + "\n")
                .collect(Collectors.joining());
        Inspection found = Inspection.of(Flows.read(Fixtures.write(folder, "a.csv", "port,size,label\n" + rows)), null);
        assertThat(found.giveaways()).containsExactly(new Giveaway("c2", "port", "is 444", 1, 0));
    }
}
