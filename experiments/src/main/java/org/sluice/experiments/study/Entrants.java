package org.sluice.experiments.study;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.Metric;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.pipelines.Recipe;
import org.sluice.search.Axis;
import org.sluice.search.Presets;
import org.sluice.search.Search;
import org.sluice.search.SearchOptions;
import org.sluice.search.Strategy;

/** Reads a study's models, pinned settings and search spaces, and refuses whatever does not fit together. */
final class Entrants {
    private static final List<String> USUAL_ORDER =
            List.of("cascade", "canid", "xgboost", "rf", "adaboost", "cart", "knn", "qda", "mlp");
    private static final Pattern ALIAS = Pattern.compile("[a-z0-9][a-z0-9_-]{0,59}");
    private static final Pattern BUDGET = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?([smh]?)");

    private final Study study;
    private final Map<String, Learner> learners = new LinkedHashMap<>();
    private final Preparation preparation;

    Entrants(Study study) {
        this.study = study;
        (study.models.isEmpty() ? allModels() : study.models).forEach(this::add);
        List<String> owners = Stream.concat(learners.keySet().stream(), Stream.of(Preparation.NAME))
                .toList();
        Stream.concat(study.set.keySet().stream(), study.space.keySet().stream())
                .forEach(key -> requireOwner(key, owners));
        study.space.keySet().stream().filter(study.set::containsKey).findFirst().ifPresent(key -> {
            throw new InputException(key + " has both --set and --space. Pin it or search it.");
        });
        if (study.search == null
                && (!study.space.isEmpty()
                        || study.spacePreset != null
                        || study.trials != 0
                        || study.budget != null
                        || study.halving)) {
            throw new InputException(
                    "--space, --space-preset, --trials, --budget and --halving need --search grid, random or genetic.");
        }
        preparation = Recipe.named(study.recipe).with(owned(study.set, Preparation.NAME));
    }

    Preparation preparation() {
        return preparation;
    }

    List<Entrant> list() {
        return learners.entrySet().stream()
                .map(entry -> {
                    Learner learner = entry.getValue().with(owned(study.set, entry.getKey()));
                    return new Entrant(entry.getKey(), learner, search(entry.getKey(), learner));
                })
                .toList();
    }

    private static List<String> allModels() {
        return Stream.concat(USUAL_ORDER.stream(), Learner.names().stream())
                .distinct()
                .filter(Learner.names()::contains)
                .toList();
    }

    private void add(String model) {
        Learner learner = Learner.named(model.substring(model.indexOf('=') + 1));
        String name = Study.modelName(model);
        if (!ALIAS.matcher(name).matches() || name.equals(Preparation.NAME)) {
            throw new InputException("'" + name + "' cannot name a model. Use letters, digits, - and _.");
        }
        if (learners.put(name, learner) != null) {
            throw new InputException("--models lists " + name
                    + " twice. To compare two settings, give one an alias: other=" + learner.name() + ".");
        }
    }

    private static void requireOwner(String key, List<String> owners) {
        int dot = key.indexOf('.');
        if (dot < 0) {
            throw new InputException("'" + key + "' names no model. Write MODEL.PARAM, such as rf.trees.");
        }
        String owner = key.substring(0, dot);
        if (!owners.contains(owner)) {
            throw Learner.names().contains(owner)
                    ? new InputException(key + " is given, but " + owner + " is not among --models.")
                    : InputException.unknown("model", owner, owners);
        }
    }

    private Optional<Search> search(String name, Learner learner) {
        if (study.search == null) {
            return Optional.empty();
        }
        SearchOptions options = new SearchOptions(
                Names.constant("search", study.search, Strategy.class),
                Metric.named(study.objective),
                study.trials,
                budget(),
                study.halving);
        Set<String> pinned = owned(study.set, name).keySet();
        Map<String, String> space = owned(study.space, name);
        if (space.isEmpty() && study.spacePreset != null) {
            space = owned(Presets.named(study.spacePreset), learner.name());
        }
        boolean searchesDefaults = space.isEmpty();
        space.keySet().removeAll(pinned);
        List<Axis> axes = new ArrayList<>(
                searchesDefaults ? Axis.defaults(learner.settings(), pinned) : axes(learner.settings(), space));
        axes.addAll(axes(preparation.settings(), owned(study.space, Preparation.NAME)));
        return axes.isEmpty() ? Optional.empty() : Optional.of(new Search(learner, axes, options));
    }

    /** In the order of declaration, so that the order of the options changes nothing. */
    private static List<Axis> axes(Settings owner, Map<String, String> space) {
        return space.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> owner.parameters().indexOf(owner.parameter(entry.getKey()))))
                .map(entry -> Axis.of(owner, entry.getKey(), entry.getValue()))
                .toList();
    }

    private @Nullable Duration budget() {
        if (study.budget == null) {
            return null;
        }
        Matcher parts = BUDGET.matcher(study.budget.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches() || Double.parseDouble(parts.group(1)) == 0) {
            throw new InputException("--budget must be a time such as 90s, 10m or 2h, not '" + study.budget + "'.");
        }
        int seconds = switch (parts.group(2)) {
            case "h" -> 3600;
            case "m" -> 60;
            default -> 1;
        };
        return Duration.ofMillis((long) (Double.parseDouble(parts.group(1)) * seconds * 1000));
    }

    private static Map<String, String> owned(Map<String, String> all, String owner) {
        Map<String, String> own = new LinkedHashMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(owner + ".")) {
                own.put(key.substring(owner.length() + 1), value);
            }
        });
        return own;
    }
}
