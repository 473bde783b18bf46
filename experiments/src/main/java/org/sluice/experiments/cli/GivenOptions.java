package org.sluice.experiments.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.study.Study;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The options of a study that a command line gives.
 *
 * @param declared the study that the parser filled in
 */
record GivenOptions(Study declared, List<OptionSpec> matched) {
    static GivenOptions of(Study declared, CommandSpec command) {
        return new GivenOptions(
                declared, List.copyOf(command.commandLine().getParseResult().matchedOptionsSet()));
    }

    boolean has(String option) {
        return matched.stream().anyMatch(given -> given.longestName().equals(option));
    }

    GivenOptions without(String option) {
        return new GivenOptions(
                declared,
                matched.stream()
                        .filter(given -> !given.longestName().equals(option))
                        .toList());
    }

    /** Changes {@code base} by the options that were given. {@code --set} and {@code --space} add to its own. */
    Study applyTo(Study base) {
        CommandSpec target = CommandSpec.forAnnotatedObject(base);
        for (OptionSpec given : matched) {
            OptionSpec option = target.findOption(given.longestName());
            if (option != null) {
                Object value = given.getValue();
                option.setValue(value instanceof Map<?, ?> added ? merged(option.getValue(), added) : value);
            }
        }
        declared.set.keySet().stream()
                .filter(key -> !declared.space.containsKey(key))
                .forEach(key -> base.space.remove(key));
        declared.space.keySet().stream()
                .filter(key -> !declared.set.containsKey(key))
                .forEach(key -> base.set.remove(key));
        if (!declared.data.isEmpty()) {
            base.datasets = List.of();
        }
        if (has("--models")) {
            // The base may hold settings of models that the command line leaves out.
            Set<String> owners = Stream.concat(
                            Stream.of(Preparation.NAME),
                            declared.models.stream().map(Entrant::nameIn))
                    .collect(Collectors.toSet());
            Predicate<String> orphan = key -> !owners.contains(key.split("\\.", 2)[0])
                    && !declared.set.containsKey(key)
                    && !declared.space.containsKey(key);
            base.set.keySet().removeIf(orphan);
            base.space.keySet().removeIf(orphan);
        }
        return base;
    }

    private static Map<Object, Object> merged(Map<?, ?> own, Map<?, ?> added) {
        Map<Object, Object> merged = new LinkedHashMap<>(own);
        merged.putAll(added);
        return merged;
    }
}
