package org.sluice.experiments.run;

import java.util.List;
import java.util.function.Function;
import org.sluice.core.Monitor;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.StudySpec;

/** A study's rows. It holds the cases of one dataset and one repeat at a time, so ask for them in order. */
public final class StudyRows {
    private final StudySpec study;
    private final CaseSource source;
    private final Monitor monitor;
    private List<OpenCase> cases = List.of();

    /** Straight from the study's files. */
    public StudyRows(StudySpec study, Monitor monitor) {
        this(study, dataset -> Workload.read(dataset, study.rows().protocol(), monitor), monitor);
    }

    public StudyRows(StudySpec study, Function<DatasetSpec, Workload> reader, Monitor monitor) {
        this.study = study;
        source = new CaseSource(study.rows(), reader);
        this.monitor = monitor;
    }

    /** A dataset as it was read. */
    public Workload of(String dataset) {
        if (!cases.isEmpty() && !cases.getFirst().rows().key().dataset().equals(dataset)) {
            cases = List.of();
        }
        return source.of(dataset);
    }

    List<OpenCase> cases(String dataset, int repeat) {
        of(dataset);
        if (cases.isEmpty() || cases.getFirst().rows().key().repeat() != repeat) {
            cases = List.of();
            cases = source.cases(dataset, repeat).stream()
                    .map(drawn -> new OpenCase(study, drawn, monitor))
                    .toList();
        }
        return cases;
    }
}
