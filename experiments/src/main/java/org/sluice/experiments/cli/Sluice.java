package org.sluice.experiments.cli;

import java.io.PrintWriter;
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

    public static void main(String[] args) {
        // Nearly every command needs the JSON library and a profile, which can load while the options are read.
        new Thread(Profiles::preload).start();
        System.exit(Commands.execute(parser(args), args));
    }

    /** Runs a command in this process, and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return Commands.execute(parser(args), out, err, args);
    }

    /** Describing a command takes time, so a parser for these arguments has only the one that they name. */
    public static CommandLine parser(String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine parser = new CommandLine(new Sluice());
        (named.isEmpty() ? COMMANDS : named).forEach(command -> parser.addSubcommand(new CommandLine(command)));
        return parser;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Sluice " + Versions.current().get("sluice")};
        }
    }
}
