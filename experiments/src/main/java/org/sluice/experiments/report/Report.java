package org.sluice.experiments.report;

import com.samskivert.mustache.Mustache;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.analysis.Friedman;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.Addendum;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.ResultsFolder;

/** A study's page, tables and figures, from its journal alone. */
public final class Report {
    private static final int FIGURES_WORTH_A_RENDERER = 20;

    private final Results results;
    private final Optional<Addendum> addendum;
    private final List<Section> sections = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    private record Link(String id, String title) {}

    private record Part(String title, Supplier<List<Section.Block>> blocks) {}

    Report(Results results) {
        this.results = results;
        addendum = results.folder().addendum();
        add(new CrossSection(results).section(), true);
        if (results.study().datasets().size() > 1 && !results.study().isEvaluation()) {
            List<Section.Block> blocks = new ArrayList<>(List.of(Section.Block.of(ScoreTables.meanRanks(results))));
            Friedman.of(results)
                    .ifPresent(test -> blocks.add(Section.Block.of(
                            CriticalDifference.figure(test, results.study().rankBy()))));
            addendum.stream()
                    .flatMap(paper -> paper.tables().stream())
                    .filter(table -> !table.name().equals("mean-ranks"))
                    .map(Section.Block::of)
                    .forEach(blocks::add);
            add(new Section("all", "All datasets", "", null, blocks), true);
        }
        results.datasets().forEach(data -> addDataset(new Comparison(results, data)));
    }

    /** Writes {@code report.html} and {@code tables/}, and removes the tables and figures that they outdate. */
    void write() {
        ResultsFolder folder = results.folder();
        Map<Path, Supplier<String>> texts = new LinkedHashMap<>(Map.of(folder.file(ResultsFolder.REPORT), this::page));
        sections.forEach(section -> section.tables()
                .forEach(table -> TableFiles.FORMATS.forEach(format -> texts.put(
                        folder.file("tables/" + section.folder() + table.name() + format.ending()),
                        () -> format.text().apply(table, section.folder())))));
        List<Path> files = List.copyOf(texts.keySet());
        List<Supplier<String>> contents = List.copyOf(texts.values());
        requireReplaceable(files);
        if (Parallel.map(
                        files.size(),
                        i -> folder.files().write(files.get(i), contents.get(i).get()))
                .getFirst()) {
            folder.files()
                    .remove(file -> file.startsWith(folder.file("figures"))
                            || (file.startsWith(folder.file("tables")) && !texts.containsKey(file)));
        }
    }

    private void requireReplaceable(Collection<Path> files) {
        try {
            files.forEach(results.folder().files()::requireReplaceable);
        } catch (InputException inTheWay) {
            throw new InputException(inTheWay.getMessage() + " Finished work is kept.", inTheWay);
        }
    }

    /** Writes {@code figures/}. Without a browser that takes seconds, so a plain run leaves it out. */
    public void drawFigures(Monitor monitor) {
        Map<Path, Figure.Variant> files = new LinkedHashMap<>();
        sections.forEach(section -> section.charts()
                .forEach(chart -> files.put(
                        results.folder().file("figures/" + section.folder() + chart.name() + ".svg"), chart)));
        requireReplaceable(files.keySet());
        Queue<Map.Entry<Path, Figure.Variant>> waiting = new ConcurrentLinkedQueue<>(files.entrySet());
        try (Monitor.Task progress = monitor.task("Drawing figures", files.size())) {
            Parallel.forEach(Math.min(Parallel.threads(), 1 + files.size() / FIGURES_WORTH_A_RENDERER), worker -> {
                try (SvgRenderer renderer = new SvgRenderer()) {
                    for (var next = waiting.poll(); next != null; next = waiting.poll()) {
                        Figure.Variant chart = next.getValue();
                        results.folder().files().write(next.getKey(), out -> renderer.write(chart, out));
                        progress.advance(1);
                    }
                }
            });
        }
    }

    private void addDataset(Comparison comparison) {
        boolean alone = results.study().datasets().size() == 1;
        String name = comparison.data().name();
        String folder = alone ? "" : name + "/";
        String prefix = alone ? "" : "dataset-" + (results.datasets().indexOf(comparison.data()) + 1) + "-";
        ScoreFigures figures = new ScoreFigures(comparison);
        Lazy<List<Comparison.Pair>> leads = new Lazy<>(comparison::leads);
        List<Part> parts = List.of(
                new Part("Leaderboard", () -> leaderboard(comparison, leads.get())),
                new Part("Unseen attacks", () -> new UnseenTables(comparison).blocks()),
                new Part("Over time", new CutoffSection(results, name)::blocks),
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
                                Section.Block.folded(ClassTables.recall(comparison)),
                                Section.Block.folded(ClassTables.f1(comparison)),
                                Section.Block.folded(ClassTables.withIntervals(comparison)),
                                Section.Block.of(figures.confusion()),
                                Section.Block.of(figures.precisionRecall()))),
                new Part(
                        "Costs",
                        () -> Stream.concat(figures.falseAlarms().stream(), Stream.of(figures.qualityAgainstTime()))
                                .map(Section.Block::of)
                                .toList()),
                new Part("Cascade", () -> List.of(Section.Block.of(figures.cascades()))),
                new Part("Reasons", () -> new ReasonsSection(comparison).blocks()),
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
                        List.of(Section.Block.of(figures.ranking()))),
                !alone);
        built.forEach(section -> add(section, alone));
    }

    private List<Section.Block> leaderboard(Comparison comparison, List<Comparison.Pair> leads) {
        LeaderboardTables tables = new LeaderboardTables(comparison);
        List<Section.Block> blocks = new ArrayList<>(List.of(
                Section.Block.of(tables.leaderboard()),
                Section.Block.of(tables.moreScores()),
                Section.Block.of(tables.leads(leads)),
                Section.Block.of(ScoreTables.otherCounts(comparison)),
                Section.Block.folded(tables.allPairs()),
                Section.Block.folded(ScoreTables.rankings(comparison))));
        if (comparison.fits(comparison.leader()).size() > 1) {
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
        warnings.addAll(results.warnings());
        if (results.study().datasets().size() > 1) {
            // With one dataset, its verdict is the top of the page and says so.
            results.datasets()
                    .forEach(data -> TestedOnTraining.in(new Comparison(results, data))
                            .ifPresent(seen -> warnings.add(data.name() + ": " + seen.text())));
        }
        if (results.datasets().stream().anyMatch(DataRecord::synthetic)) {
            warnings.add("These are built-in synthetic flows. Their scores say nothing about real traffic.");
        }
        List<String> command =
                addendum.map(Addendum::command).orElse(List.of("run", "resolved-study.yaml", "--out", "again"));
        Map<String, Object> page = Map.of(
                "title",
                addendum.map(paper -> "Sluice: " + paper.title()).orElse("Sluice report"),
                "links",
                links,
                "warnings",
                warnings,
                "sections",
                sections,
                "command",
                "sluice " + Shell.line(command),
                "study",
                results.study().yaml(),
                "studyTitle",
                results.study().isEvaluation() ? "Settings and checksums" : ResultsFolder.RESOLVED_STUDY,
                "versions",
                results.folder().requireStudy().versions().entrySet().stream()
                        .map(part -> part.getKey() + " " + part.getValue())
                        .collect(Collectors.joining(", ")),
                "style",
                Resources.text("report.css"),
                "scripts",
                List.of(Resources.echarts(), Resources.text("charts.js"), Resources.text("page.js")));
        return Mustache.compiler()
                .withLoader(name -> new StringReader(Resources.text(name + ".mustache")))
                .compile(Resources.text("report.mustache"))
                .execute(page);
    }
}
