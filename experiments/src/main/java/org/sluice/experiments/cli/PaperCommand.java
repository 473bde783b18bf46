package org.sluice.experiments.cli;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.apache.commons.lang3.ClassUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code sluice paper}. */
@Command(
        name = PaperCommand.NAME,
        description = "Runs a paper's experiment, or your own by its class's full name. Each takes run's options.",
        footer = {"  sluice paper canid-kdd99 --data kddcup.data_10_percent.gz", "  sluice paper imbalance-study --help"
        })
final class PaperCommand {
    static final String NAME = "paper";

    /** Gives {@code paper} a subcommand for each listed experiment, and for one whose class {@code args} name after it. */
    static void offerExperiments(CommandLine paper, List<String> args, Function<Experiment, Object> command) {
        if (!args.contains(NAME)) {
            // Describing their options takes time.
            return;
        }
        for (Experiment experiment : ServiceLoader.load(Experiment.class)) {
            paper.addSubcommand(new CommandLine(command.apply(experiment)));
        }
        args.stream()
                .dropWhile(word -> !word.equals(NAME))
                .skip(1)
                .findFirst()
                .filter(name -> !paper.getSubcommands().containsKey(name))
                .ifPresent(name -> ofClass(name)
                        .ifPresent(
                                experiment -> paper.addSubcommand(name, new CommandLine(command.apply(experiment)))));
    }

    private static Optional<Experiment> ofClass(String name) {
        try {
            Class<?> type = ClassUtils.getClass(name, false);
            return Experiment.class.isAssignableFrom(type)
                    ? Optional.of((Experiment) CommandLine.defaultFactory().create(type))
                    : Optional.empty();
        } catch (ClassNotFoundException unknown) {
            return Optional.empty();
        } catch (Exception e) {
            throw new CommandLine.InitializationException(
                    name + " cannot be made. An experiment needs a constructor without parameters.", e);
        }
    }
}
