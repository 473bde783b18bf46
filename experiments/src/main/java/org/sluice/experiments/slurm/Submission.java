package org.sluice.experiments.slurm;

import java.util.List;
import java.util.Optional;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.experiments.study.Study;
import org.sluice.search.Journal;

/**
 * What one {@code submit} asked Slurm to do. The journal keeps the latest.
 *
 * @param name that of its folder of scripts and logs, which no other submission has
 * @param mostTasks the limit that its searches were cut for
 * @param ids Slurm's number for each job that it has accepted so far
 */
record Submission(String name, Study study, int mostTasks, List<Job> jobs, List<String> ids) {
    private static final String LATEST = "submission";

    /** What stopped a unit. */
    record Failure(String message, boolean faultInInput) {}

    static Journal journal(ResultsFolder folder) {
        return new Journal(folder.journalFolder().resolve("slurm"));
    }

    static Optional<Submission> latest(ResultsFolder folder) {
        return journal(folder).find(LATEST, Submission.class);
    }

    void record(ResultsFolder folder) {
        journal(folder).record(LATEST, this);
    }

    Submission withIds(List<String> others) {
        return new Submission(name, study, mostTasks, jobs, List.copyOf(others));
    }

    /** Holds the scripts, logs and failures. */
    Journal files(ResultsFolder folder) {
        return journal(folder).section(name);
    }

    /** Names the {@link Failure} of a task's unit. */
    static String failureOf(Job job, int task, int unit) {
        return job.name() + "-" + task + "-failure-" + unit;
    }
}
