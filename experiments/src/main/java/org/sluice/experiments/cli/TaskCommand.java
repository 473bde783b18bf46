package org.sluice.experiments.cli;

import java.nio.file.Path;
import org.sluice.experiments.slurm.ArrayTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Parameters;

/** {@code sluice task}, which only the scripts of {@code submit} call. */
@Command(name = "task", hidden = true, description = "Does one task of a job array that 'submit' made.")
final class TaskCommand extends Subcommand implements IExitCodeGenerator {
    @Parameters(index = "0")
    Path folder = Path.of("");

    @Parameters(index = "1")
    String submission = "";

    @Parameters(index = "2")
    int job;

    @Parameters(index = "3")
    int task;

    private boolean succeeded;

    @Override
    public void run() {
        succeeded = ArrayTask.run(folder, submission, job, task, SubmitPaperCommand::planOf, terminal());
    }

    @Override
    public int getExitCode() {
        return succeeded ? 0 : 1;
    }
}
