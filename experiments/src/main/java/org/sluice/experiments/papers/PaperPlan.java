package org.sluice.experiments.papers;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.cli.Leaderboard;
import org.sluice.experiments.report.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.store.Addendum;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.experiments.table.SummaryTable;

/** A paper's studies, once the user's options are in. */
final class PaperPlan implements StudyPlan {
    private final Paper paper;
    private final String title;
    private final List<String> command;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Side> sides = new LinkedHashMap<>();

    /** {@code command} is the arguments of {@code sluice} that the reports show. */
    PaperPlan(Paper paper, String title, List<String> command, Monitor monitor) {
        this.paper = paper;
        this.title = title;
        this.command = List.copyOf(command);
        Study main = paper.study(monitor);
        members.add(new Member(MAIN, main, false));
        for (Side side : paper.sides(main)) {
            if (side.folder().equals(MAIN) || sides.put(side.folder(), side) != null) {
                throw new InputException(
                        "Each side of " + title + " needs a folder of its own: '" + side.folder() + "'.");
            }
            Study changed = paper.study(Monitor.SILENT);
            changed.analyses = List.of();
            changed.noTimeOrder = true;
            side.change().accept(changed);
            members.add(new Member(side.folder(), changed, side.optional()));
        }
    }

    @Override
    public List<Member> members() {
        return List.copyOf(members);
    }

    @Override
    public Map<Path, Consumer<Path>> madeFiles() {
        return paper.madeFiles();
    }

    @Override
    public void reportSide(String side, Results results, Monitor monitor) {
        results.folder()
                .recordAddendum(new Addendum(title + ", " + side, warning(side).orElse(null), command, List.of()));
        Outputs.write(results, monitor);
    }

    /** The paper's tables set every model's scores side by side, so they wait until none has failed. */
    @Override
    public void report(Results main, Map<String, Results> finished, Monitor monitor) {
        List<SummaryTable> tables =
                main.failures().isEmpty() && failures(finished).isEmpty() ? paper.tables(main, finished) : List.of();
        main.folder().recordAddendum(new Addendum(title, null, command, tables));
        Outputs.write(main, monitor).drawFigures(monitor);
    }

    /** Runs one study after another in this process, and prints the results. */
    void runHere(Execution execution, PrintWriter out) {
        Monitor monitor = execution.monitor();
        Path folder = folder(execution);
        makeFiles();
        Optional<Results> main = StudyRunner.run(members.getFirst().study(), execution.in(folder));
        Map<String, Results> finished = new LinkedHashMap<>();
        for (Member member : members.subList(1, members.size())) {
            monitor.note(warning(member.side()).orElse("Side comparison: " + member.side()));
            run(member, folder.resolve(member.side()), execution).ifPresent(results -> {
                reportSide(member.side(), results, monitor);
                finished.put(member.side(), results);
            });
        }
        if (main.isEmpty()) {
            monitor.note(
                    "Shard " + execution.shard() + " is done. When all are, run the same command without --shard.");
            return;
        }
        report(main.get(), finished, monitor);
        Leaderboard.print(
                main.get(), main.get().folder().addendum().orElseThrow().tables(), out);
        if (!failures(finished).isEmpty()) {
            throw Failure.thrown(failures(finished));
        }
    }

    private static Optional<Results> run(Member member, Path folder, Execution execution) {
        try {
            return StudyRunner.run(member.study(), execution.in(folder));
        } catch (InputException refusal) {
            execution.monitor().note(member.leaveOut(refusal, new ResultsFolder(folder)));
            return Optional.empty();
        }
    }

    private Optional<String> warning(String side) {
        return Optional.ofNullable(Objects.requireNonNull(sides.get(side)).warning());
    }

    private static List<Failure> failures(Map<String, Results> finished) {
        return finished.entrySet().stream()
                .flatMap(side -> side.getValue().failures().stream().map(failure -> failure.in(side.getKey())))
                .toList();
    }
}
