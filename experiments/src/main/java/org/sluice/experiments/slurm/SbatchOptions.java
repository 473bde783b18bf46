package org.sluice.experiments.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's options as arguments of sbatch. Of several {@code --gres} it keeps only the last, so they become one. */
final class SbatchOptions {
    private static final Pattern GRES = Pattern.compile("(?s)--gres[=\\s]\\s*(.*)");
    /** Shards and MPS are shares of a card. */
    private static final Set<String> GPUS = Set.of("gpu", "shard", "mps");

    private static final Pattern GPU_OPTION = Pattern.compile("(?s)--gpus.*|-G.*");
    private static final Pattern GPU_VARIABLE = Pattern.compile("SBATCH_GPUS(_PER_(NODE|TASK|SOCKET))?");
    private static final Pattern TRES = Pattern.compile("(?s)--tres-per-task[=\\s]\\s*(.*)");

    private SbatchOptions() {}

    /** A later option overrides an earlier one's count of the same resource, and any option overrides the environment's. */
    static List<String> arguments(List<String> options, Map<String, String> environment, boolean needsGpu) {
        List<String> resources = new ArrayList<>();
        List<String> requests = Stream.concat(Stream.ofNullable(environment.get("SBATCH_GRES")), values(GRES, options))
                .toList();
        for (String request : requests) {
            Set<String> names = items(request).map(SbatchOptions::nameOf).collect(Collectors.toSet());
            resources.removeIf(earlier -> names.contains("none") || names.contains(nameOf(earlier)));
            items(request).filter(item -> !nameOf(item).equals("none")).forEach(resources::add);
        }
        if (needsGpu && !namesGpus(resources, options, environment)) {
            resources.add("gpu:1");
        }
        List<String> arguments = new ArrayList<>();
        for (String option : options) {
            if (!GRES.matcher(option).matches()) {
                // sbatch takes "--mem 4G" as two.
                arguments.addAll(
                        option.matches("(?s)[-\\w]+\\s.*") ? List.of(option.split("\\s+", 2)) : List.of(option));
            }
        }
        if (!resources.isEmpty() || requests.stream().anyMatch(request -> !request.isBlank())) {
            arguments.add("--gres=" + (resources.isEmpty() ? "none" : String.join(",", resources)));
        }
        return arguments;
    }

    private static boolean namesGpus(List<String> resources, List<String> options, Map<String, String> environment) {
        Stream<String> perTask = Stream.concat(
                        Stream.ofNullable(environment.get("SBATCH_TRES_PER_TASK")), values(TRES, options))
                .flatMap(SbatchOptions::items);
        return Stream.concat(resources.stream(), perTask)
                        .map(SbatchOptions::nameOf)
                        .anyMatch(GPUS::contains)
                || options.stream().anyMatch(GPU_OPTION.asMatchPredicate())
                || environment.entrySet().stream()
                        .anyMatch(variable -> !variable.getValue().isBlank()
                                && GPU_VARIABLE.matcher(variable.getKey()).matches());
    }

    private static Stream<String> values(Pattern option, List<String> options) {
        return options.stream().map(option::matcher).filter(Matcher::matches).map(match -> match.group(1));
    }

    private static Stream<String> items(String list) {
        return Arrays.stream(list.split(",")).map(String::strip).filter(item -> !item.isEmpty());
    }

    /** An item is {@code [gres/]NAME[:TYPE][:COUNT]}, or has {@code =COUNT}. */
    private static String nameOf(String item) {
        return item.replaceFirst("^gres[:/]", "").split("[:=]", 2)[0].toLowerCase(Locale.ROOT);
    }
}
