package org.sluice.experiments.study;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.param.Settings;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.ResultsFolder;

/** Keeps a stored study's settings where their default has changed since, so that its command still resumes it. */
public final class FormerDefaults {
    /** Of the parameters that format 1 had: by {@code ALGORITHM.PARAM}, or by {@code PARAM} for any other algorithm. */
    private static final Map<String, String> OF_FORMAT_ONE = Map.of(
            "benign_weight",
            "1.0",
            "cascade.benign_weight",
            "4.0",
            "cascade.noise_share",
            "0.2",
            "canid.max_depth",
            "25");

    private FormerDefaults() {}

    /** The study as it is, or with the former defaults that its folder recorded. */
    public static StudySpec check(Study study, Execution execution) {
        StudySpec now = study.check();
        Map<String, String> former = new TreeMap<>();
        for (Entrant entrant : now.entrants()) {
            Settings settings = entrant.learner().settings();
            settings.asText().keySet().forEach(parameter -> {
                String key = entrant.name() + "." + parameter;
                String value = formerValue(settings.owner(), parameter);
                if (value != null
                        && !settings.changed().containsKey(parameter)
                        && Stream.of(study.set, study.space, study.spaces).noneMatch(given -> given.containsKey(key))) {
                    former.put(key, value);
                }
            });
        }
        if (former.isEmpty() || execution.replacing() != Execution.Replacing.NOTHING) {
            return now;
        }
        // Without --out, the folder is named after the settings that it had then.
        ResultsFolder folder =
                new ResultsFolder(execution.out().orElseGet(() -> execution.folderOf(pinned(study, former))));
        Set<Map.Entry<String, String>> recorded = folder.datasets().stream()
                .flatMap(dataset -> folder.dataset(dataset).inputs().values().stream())
                .flatMap(inputs -> inputs.values().entrySet().stream())
                .collect(Collectors.toSet());
        former.entrySet().retainAll(recorded);
        StudySpec kept = former.isEmpty() ? now : pinned(study, former);
        if (!kept.settings().json().path("set").equals(now.settings().json().path("set"))) {
            execution
                    .monitor()
                    .note("The study in " + folder.path() + " keeps these settings, which are no longer the defaults: "
                            + former + ". --replace-changed takes the new ones.");
        }
        return kept;
    }

    private static @Nullable String formerValue(String algorithm, String parameter) {
        return ObjectUtils.firstNonNull(
                WorkInputs.impliedFor(algorithm).get(parameter),
                OF_FORMAT_ONE.get(algorithm + "." + parameter),
                OF_FORMAT_ONE.get(parameter));
    }

    private static StudySpec pinned(Study study, Map<String, String> values) {
        Map<String, String> own = study.set;
        study.set = new LinkedHashMap<>(own);
        study.set.putAll(values);
        try {
            return study.check();
        } finally {
            study.set = own;
        }
    }
}
