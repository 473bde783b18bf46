package org.sluice.experiments.results;

import org.sluice.core.AtomicFiles;
import org.sluice.core.Json;
import org.sluice.experiments.report.Report;
import org.sluice.experiments.study.StudyYaml;

/** Writes every file that follows from a finished study's journal. */
public final class Outputs {
    private Outputs() {}

    /** Returns the report, whose figures are not yet files. */
    public static Report write(Results results) {
        ResultsFolder folder = results.folder();
        ResultTables.write(results);
        AtomicFiles.writeString(folder.resolvedStudyFile(), StudyYaml.write(results.study()));
        AtomicFiles.writeString(folder.path().resolve("run.json"), Json.pretty(RunJson.of(results)));
        Report report = new Report(results);
        report.write();
        return report;
    }
}
