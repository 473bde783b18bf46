package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.sluice.experiments.store.Versions;
import org.sluice.pipelines.profile.Profiles;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code sluice} command. */
@Command(
        name = "sluice",
        description = "Multi-class network intrusion detection when the attacks that matter are rare.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Sluice.Version.class,
        sortOptions = false,
        usageHelpWidth = 110,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  sluice run",
            "  sluice run --data flows.csv --models cascade,xgboost --repeats 5",
            "  sluice run --help"
        })
public final class Sluice {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            TrainCommand.class,
            EvaluateCommand.class,
            PredictCommand.class,
            DescribeCommand.class,
            InspectCommand.class,
            ModelsCommand.class,
            PaperCommand.class,
            ReportCommand.class,
            SplitsCommand.class,
            AddCommand.class,
            SubmitCommand.class,
            StatusCommand.class,
            TaskCommand.class,
            DoctorCommand.class);

    private Sluice() {}

    /**
     * Runs a command, and ends the process with its exit code.
     *
     * @param args the command and its options
     */
    public static void main(String[] args) {
        // Nearly every command needs the JSON library and a profile, which can load while the options are read.
        new Thread(Profiles::preload).start();
        System.exit(Commands.execute(parser(args), args));
    }

    /**
     * The whole {@code main} method of an experiment. It runs the experiment, or sends it to Slurm if the first argument is
     * {@code submit}, and then ends Java with the command's exit code.
     *
     * @param experiment a class on Java's class path, with a constructor that takes no parameters
     * @param args the options of {@code run}; or the word {@code submit}, and its options
     */
    public static void launch(Class<? extends Experiment> experiment, String... args) {
        List<String> words = new ArrayList<>(List.of(args));
        words.addAll(words.indexOf(SubmitCommand.NAME) == 0 ? 1 : 0, List.of(PaperCommand.NAME, experiment.getName()));
        main(words.toArray(String[]::new));
    }

    /**
     * Runs a command in this process.
     *
     * @param out gets its output
     * @param err gets its notes and errors
     * @param args the command and its options
     * @return the exit code: 0, 2 for a fault in the input, or 1 for any other failure
     */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return Commands.execute(parser(args), out, err, args);
    }

    /**
     * {@return a parser for some arguments} Describing a command takes time, so it has only the one that they name.
     * @param args the command and its options; with none, it has every command
     */
    public static CommandLine parser(String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine parser = new CommandLine(new Sluice());
        (named.isEmpty() ? COMMANDS : named).forEach(command -> parser.addSubcommand(new CommandLine(command)));
        CommandLine paper = parser.getSubcommands().get(PaperCommand.NAME);
        if (paper != null) {
            PaperCommand.offerExperiments(paper, List.of(args), experiment -> experiment);
        }
        CommandLine submit = parser.getSubcommands().get(SubmitCommand.NAME);
        if (submit != null) {
            CommandLine submitPaper = new CommandLine(new SubmitPaperCommand());
            submit.addSubcommand(submitPaper);
            PaperCommand.offerExperiments(submitPaper, List.of(args), SubmitPaperCommand.Named::new);
            // A folder may be called "paper".
            submit.setAllowSubcommandsAsOptionParameters(true);
        }
        return parser;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Sluice " + Versions.current().get("sluice")};
        }
    }
}
