package org.sluice.experiments.report;

import com.samskivert.mustache.Mustache;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.AtomicFiles;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.results.Addendum;
import org.sluice.experiments.results.DataRecord;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.StudyYaml;

/** A study's page, tables and figures, from its journal alone. */
public final class Report {
    private static final int FIGURES_WORTH_A_RENDERER = 20;

    private final Results results;
    private final Optional<Addendum> addendum;
    private final List<Section> sections = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    private record Link(String id, String title) {}

    private record Part(String title, Supplier<List<Section.Block>> blocks) {}

    public Report(Results results) {
        this.results = results;
        addendum = results.folder().addendum();
        if (results.datasets().size() > 1) {
            add(
                    new Section(
                            "all", "All datasets", "", null, List.of(Section.Block.of(ScoreTables.meanRanks(results)))),
                    true);
        }
        results.datasets().forEach(data -> addDataset(new Comparison(results, data)));
    }

    /** Writes {@code report.html} and {@code tables/}. */
    public void write() {
        Map<String, Consumer<Path>> files = new LinkedHashMap<>();
        sections.forEach(section -> section.tables()
                .forEach(table -> TableFiles.FORMATS.forEach(format -> files.put(
                        "tables/" + section.folder() + table.name() + format.ending(),
                        file -> format.writer().accept(table, file)))));
        results.folder().claimExports(files.keySet());
        List<Map.Entry<String, Consumer<Path>>> work =
                new ArrayList<>(List.of(Map.entry("report.html", file -> AtomicFiles.writeString(file, page()))));
        work.addAll(files.entrySet());
        Parallel.forEach(
                work.size(),
                i -> work.get(i)
                        .getValue()
                        .accept(results.folder().path().resolve(work.get(i).getKey())));
    }

    /** Writes {@code figures/}. Without a browser that takes seconds, so a plain run leaves it out. */
    public void drawFigures(Monitor monitor) {
        Map<String, Figure.Variant> files = new LinkedHashMap<>();
        sections.forEach(section -> section.charts()
                .forEach(chart -> files.put("figures/" + section.folder() + chart.name() + ".svg", chart)));
        results.folder().claimExports(files.keySet());
        Queue<Map.Entry<String, Figure.Variant>> waiting = new ConcurrentLinkedQueue<>(files.entrySet());
        try (Monitor.Task progress = monitor.task("Drawing figures", files.size())) {
            Parallel.forEach(Math.min(Parallel.threads(), 1 + files.size() / FIGURES_WORTH_A_RENDERER), worker -> {
                try (SvgRenderer renderer = new SvgRenderer()) {
                    for (var next = waiting.poll(); next != null; next = waiting.poll()) {
                        renderer.write(next.getValue(), results.folder().path().resolve(next.getKey()));
                        progress.advance(1);
                    }
                }
            });
        }
    }

    private void addDataset(Comparison comparison) {
        boolean alone = results.datasets().size() == 1;
        String name = comparison.data().name();
        String folder = alone ? "" : name + "/";
        String prefix = alone ? "" : "dataset-" + (results.datasets().indexOf(comparison.data()) + 1) + "-";
        ScoreFigures figures = new ScoreFigures(comparison);
        Lazy<List<Comparison.Lead>> leads = new Lazy<>(comparison::leads);
        List<Part> parts = List.of(
                new Part("Leaderboard", () -> leaderboard(comparison, leads.get())),
                new Part(
                        "The paper",
                        () -> addendum.filter(paper -> alone).stream()
                                .flatMap(paper -> paper.tables().stream())
                                .map(Section.Block::of)
                                .toList()),
                new Part(
                        "Classes",
                        () -> List.of(
                                Section.Block.of(figures.recall()),
                                Section.Block.folded(ScoreTables.recall(comparison)),
                                Section.Block.of(figures.confusion()),
                                Section.Block.of(figures.precisionRecall()))),
                new Part(
                        "Costs",
                        () -> Stream.concat(figures.falseAlarms().stream(), Stream.of(figures.qualityAgainstTime()))
                                .map(Section.Block::of)
                                .toList()),
                new Part("Cascade", () -> List.of(Section.Block.of(figures.cascades()))),
                new Part("Search", () -> SearchSection.of(comparison)),
                new Part("Analyses", () -> new AnalysisSection(comparison).blocks()),
                new Part("Rows and columns", () -> new AccountSection(comparison).blocks()));
        List<Section> built = Parallel.map(parts.size(), i -> {
            String title = parts.get(i).title();
            return new Section(
                    prefix + title.toLowerCase(Locale.ROOT).replace(' ', '-'),
                    alone ? title : name + ": " + title,
                    folder,
                    null,
                    parts.get(i).blocks().get());
        });
        add(
                new Section(
                        prefix + "verdict",
                        name,
                        folder,
                        Verdict.of(comparison, leads.get()),
                        List.of(Section.Block.of(figures.balancedAccuracy()))),
                !alone);
        built.forEach(section -> add(section, alone));
    }

    private List<Section.Block> leaderboard(Comparison comparison, List<Comparison.Lead> leads) {
        List<Section.Block> blocks = new ArrayList<>(List.of(
                Section.Block.of(ScoreTables.leaderboard(comparison)),
                Section.Block.of(ScoreTables.leads(comparison, leads)),
                Section.Block.of(ScoreTables.otherCounts(comparison)),
                Section.Block.folded(ScoreTables.rankings(comparison))));
        if (results.study().repeats > 1) {
            blocks.add(Section.Block.folded(ScoreTables.intervals(comparison)));
        }
        return blocks;
    }

    private void add(Section section, boolean linked) {
        if (!section.blocks().isEmpty()) {
            sections.add(section);
            if (linked) {
                links.add(new Link(section.id(), section.title()));
            }
        }
    }

    private String page() {
        List<String> warnings =
                new ArrayList<>(addendum.map(Addendum::warning).stream().toList());
        if (results.datasets().stream().anyMatch(DataRecord::synthetic)) {
            warnings.add("These are built-in synthetic flows. Their scores say nothing about real traffic.");
        }
        List<String> command =
                addendum.map(Addendum::command).orElse(List.of("run", "resolved-study.yaml", "--out", "again"));
        Map<String, Object> page = Map.of(
                "title", addendum.map(paper -> "Sluice: " + paper.title()).orElse("Sluice report"),
                "links", links,
                "warnings", warnings,
                "sections", sections,
                "command", "sluice " + Shell.line(command),
                "study", StudyYaml.write(results.study()),
                "versions",
                        results.folder().versions().entrySet().stream()
                                .map(part -> part.getKey() + " " + part.getValue())
                                .collect(Collectors.joining(", ")),
                "style", Resources.text("report.css"),
                "scripts", List.of(Resources.echarts(), Resources.text("charts.js"), Resources.text("page.js")));
        return Mustache.compiler()
                .withLoader(name -> new StringReader(Resources.text(name + ".mustache")))
                .compile(Resources.text("report.mustache"))
                .execute(page);
    }
}
