package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.store.ResultsFolder;

/** The five experiments as real jobs. */
class SubmittedPapersTest extends PrivateSlurm {
    private static final String BEYOND = "beyond-the-benchmark";

    @TempDir
    Path folder;

    private final Map<String, List<Object>> papers = new LinkedHashMap<>();

    private Cli submit(String paper, Object... more) {
        return Cli.run(
                "submit",
                "paper",
                paper,
                papers.get(paper),
                "--out",
                folder.resolve(paper),
                "--tasks",
                1,
                List.of(more));
    }

    private Cli status(String paper) {
        return Cli.run("status", folder.resolve(paper)).succeeded();
    }

    @Test
    void eachGivesTheTablesOfALocalRun() throws Exception {
        describePapers();
        assertThat(submit(BEYOND, "--dry-run").succeeded().out()).contains("--job-name=sluice-report");
        assertThat(folder.resolve(BEYOND)).doesNotExist();
        papers.keySet().forEach(paper -> submit(paper).succeeded());
        Map<String, Cli> local = new LinkedHashMap<>();
        papers.forEach((paper, options) -> local.put(
                paper,
                Cli.run("paper", paper, options, "--threads", 1, "--out", folder.resolve("local-" + paper))
                        .succeeded()));

        for (String paper : papers.keySet()) {
            Submission submission =
                    Submission.latest(new ResultsFolder(folder.resolve(paper))).orElseThrow();
            await(() -> !Slurm.isBusyWith(submission));
            assertThat(status(paper).out()).contains("is finished");
            assertSameResults(folder.resolve(paper), folder.resolve("local-" + paper));
            Cli again = submit(paper, "--wait").succeeded();
            assertThat(again.err()).contains("Nothing is missing");
            assertThat(again.out().lines())
                    .hasSameSizeAs(local.get(paper).out().lines().toList());
        }
        assertThat(status(BEYOND).out()).contains("Left out cutoff-plain: --split cutoff needs timestamps");
        assertThat(folder.resolve(BEYOND))
                .isDirectoryContaining("glob:**/unseen-attack")
                .isDirectoryContaining("glob:**/cutoff-timed")
                .isDirectoryContaining("glob:**/cross-datasets")
                .isDirectoryNotContaining("glob:**/cutoff-plain");
        assertThat(folder.resolve("imbalance-study/as-published-leaking/report.html"))
                .content()
                .contains("class=\"warning\">LEAKING");
        assertThat(folder.resolve("canid-kdd99/report.html")).content().contains("99.36");
    }

    private void describePapers() throws IOException {
        Path plain = Tables.flows(folder.resolve("plain.csv"), 600, 1);
        Path timed = Tables.timedFlows(folder.resolve("timed.csv"), 600, 2);
        Path large = Tables.flows(folder.resolve("training.csv"), 6000, 3);
        Path test = Tables.flows(folder.resolve("testing.csv"), 400, 4);
        papers.put("canid-kdd99", List.of("--data", large, "--models", "canid", "--repeats", 2));
        papers.put("canid-unsw-nb15", List.of("--data", large, test, "--models", "cart", "--repeats", 1));
        papers.put(
                "imbalance-study",
                List.of(
                        List.of("--data", plain, "--models", "knn", "--space", "knn.k=1,3", "--repeats", 2),
                        List.of("--refits", 2, "--set", "prepare.oversample_to=100")));
        papers.put(
                "cascade-vs-ensembles",
                List.of("--data", plain, timed, "--models", "cart,qda", "--repeats", 1, "--trials", 2));
        papers.put(BEYOND, List.of("--data", plain, timed, "--models", "cart"));
    }
}
