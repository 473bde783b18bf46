package org.sluice.experiments.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.pipelines.Recipe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sluice models}. */
@Command(
        name = "models",
        description =
                "Lists the parameters that --set and --space take, with their defaults and default search spaces.",
        footer = {"  sluice models", "  sluice models cascade prepare"})
final class ModelsCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "Models, or 'prepare' (default: all).")
    List<String> names = new ArrayList<>();

    @Override
    public void run() {
        for (String name : names.isEmpty()
                ? Stream.concat(Learner.names().stream(), Stream.of(Preparation.NAME))
                        .toList()
                : names) {
            if (name.equals(Preparation.NAME)) {
                print(Recipe.DEFAULT.settings(), "How training rows are prepared");
            } else {
                Learner learner = Learner.named(name);
                print(learner.settings(), learner.algorithm().summary());
            }
        }
    }

    private void print(Settings settings, String summary) {
        out().println(settings.owner() + ": " + summary);
        for (Parameter<?> parameter : settings.parameters()) {
            out().printf(
                            "  %s=%s (%s)%n      %s%s%n",
                            parameter.name(),
                            settings.get(parameter),
                            parameter.expects(),
                            parameter.description(),
                            parameter.searchSpace().isEmpty() ? "" : ". Searched over " + parameter.searchSpace());
        }
        out().println();
    }
}
