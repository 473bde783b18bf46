package org.sluice.experiments.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.sluice.core.AtomicFiles;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.report.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.store.ResultsFolder;

/** A main study, the side studies in folders inside its own, and how they are reported. Threads and Slurm both run one. */
public interface StudyPlan {
    /** The side that stands for the main study. */
    String MAIN = "";

    /**
     * One of the studies.
     *
     * @param side its folder inside the main results, or {@link #MAIN}
     * @param study what it compares
     * @param optional whether data that does not allow it is noted, and is no fault
     */
    record Member(String side, Study study, boolean optional) {
        /**
         * Leaves this study out after a refusal, or throws the refusal if the study is required. So is one that has a folder,
         * since its data has been found fit.
         *
         * @param refusal why the study cannot run
         * @param own this study's folder
         * @return a sentence that tells the user that it was left out
         */
        public String leaveOut(InputException refusal, ResultsFolder own) {
            if (!optional || own.study().isPresent()) {
                throw refusal;
            }
            return "Left out " + side + ": " + refusal.getMessage();
        }
    }

    /**
     * Makes the plan of a single study.
     *
     * @param study the main study
     * @return a plan without sides, which writes the usual outputs
     */
    static StudyPlan of(Study study) {
        return () -> List.of(new Member(MAIN, study, false));
    }

    /**
     * Lists the studies.
     *
     * @return the main study, and then its sides
     */
    List<Member> members();

    /**
     * Finds the main study's folder.
     *
     * @param execution where the plan runs
     * @return the folder that the execution names, or else one that is named after the main study
     */
    default Path folder(Execution execution) {
        return execution
                .out()
                .orElseGet(() -> execution.folderOf(
                        FormerDefaults.check(members().getFirst().study(), execution)));
    }

    /**
     * Lists the data files that the plan writes itself.
     *
     * @return what writes each file, by the file's path
     */
    default Map<Path, Consumer<Path>> madeFiles() {
        return Map.of();
    }

    /** Writes those of {@link #madeFiles()} that do not exist. A stop leaves no half of one to be read as the whole. */
    default void makeFiles() {
        madeFiles().forEach((file, writer) -> {
            if (!Files.exists(file)) {
                AtomicFiles.writeByPath(file, writer);
            }
        });
    }

    /**
     * Writes the outputs of a side that has finished.
     *
     * @param side its folder inside the main results
     * @param results its results
     * @param monitor takes notes for the user
     */
    default void reportSide(String side, Results results, Monitor monitor) {
        Outputs.write(results, monitor);
    }

    /**
     * Writes the main study's outputs, once every study has finished.
     *
     * @param main the main study's results
     * @param sides those of each side that was not left out, by folder
     * @param monitor takes notes for the user
     */
    default void report(Results main, Map<String, Results> sides, Monitor monitor) {
        Outputs.write(main, monitor);
    }
}
