package org.sluice.experiments.report;

import java.nio.file.Path;
import org.sluice.core.Checksums;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.WrittenFiles;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.ResultsFolder;

/** Writes every file that follows from a finished study's journal. */
public final class Outputs {
    private Outputs() {}

    /** Returns the report, whose figures are not yet files. */
    public static Report write(Results results, Monitor monitor) {
        ResultsFolder folder = results.folder();
        WrittenFiles files = folder.files();
        ResultTables.write(results);
        if (!results.study().isEvaluation()) {
            writeStudy(results, monitor);
        }
        files.write(folder.file("run.json"), Json.pretty(RunJson.of(results)));
        Report report = new Report(results);
        report.write();
        folder.recordReported(true);
        return report;
    }

    private static void writeStudy(Results results, Monitor monitor) {
        WrittenFiles files = results.folder().files();
        Path study = results.folder().file(ResultsFolder.RESOLVED_STUDY);
        String yaml = results.study().yaml();
        if (files.isReplaceable(study)) {
            files.write(study, yaml);
        } else if (!Checksums.of(study).equals(Checksums.ofText(yaml))) {
            monitor.note(study
                    + " is an input or has been edited, so it stays as it is. run.json has this study's settings.");
        }
    }
}
