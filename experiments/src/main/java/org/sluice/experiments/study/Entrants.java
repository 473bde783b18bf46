package org.sluice.experiments.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Document;
import org.sluice.core.param.TrustedClasses;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.PluginFile;
import org.sluice.pipelines.Recipe;
import org.sluice.search.Axis;
import org.sluice.search.Search;

/** Reads a study's models and pinned settings, and refuses whatever does not fit together. */
final class Entrants {
    private static final List<String> USUAL_ORDER =
            List.of("cascade", "canid", "xgboost", "rf", "adaboost", "cart", "knn", "qda", "mlp");
    /** The parameter whose value is another model. */
    private static final String FILTER = "filter";

    private final Study study;
    private final Map<String, Learner> learners = new LinkedHashMap<>();
    private final Preparation preparation;
    private final Searches searches;

    Entrants(Study study, Protocol protocol) {
        this.study = study;
        for (String entry : study.models.isEmpty() && study.learners.isEmpty() ? usualModels() : study.models) {
            add(Entrant.nameIn(entry), Learner.named(Entrant.algorithmIn(entry)));
        }
        study.learners.forEach(this::add);
        List<String> owners = Stream.concat(learners.keySet().stream(), Stream.of(Preparation.NAME))
                .toList();
        Stream.of(study.set.keySet(), study.space.keySet(), study.spaces.keySet())
                .flatMap(Set::stream)
                .forEach(key -> requireOwner(key, owners));
        Map<String, String> changes = owned(study.set, Preparation.NAME);
        if (study.transform != null) {
            changes.put("transform", study.transform);
        }
        preparation = Objects.requireNonNullElseGet(study.preparation, () -> Recipe.named(study.recipe))
                .with(changes);
        searches = new Searches(study, preparation, Searches.objective(study, protocol));
    }

    Preparation preparation() {
        return preparation;
    }

    List<Entrant> list() {
        List<Entrant> entrants = learners.keySet().stream()
                .map(name -> {
                    Learner learner = withOwnFilter(name);
                    Optional<Search> search = searches.of(name, learner);
                    Learner entered = search.map(Search::learner).orElse(learner);
                    Set<String> searched = search.stream()
                            .flatMap(own -> own.axes().stream())
                            .map(Axis::name)
                            .collect(Collectors.toSet());
                    entered.algorithm().lacks(entered.settings(), searched).ifPresent(message -> {
                        throw new InputException(name + ": " + message);
                    });
                    return new Entrant(name, entered, search, code(entered, search));
                })
                .toList();
        searches.requireUsed(entrants);
        return entrants;
    }

    /** A model that is not installed counts as one that needs attacks, since rows are also drawn without their models. */
    static boolean allLearnFromBenignRows(Study study) {
        List<Optional<Learner>> models = Stream.concat(
                        study.models.stream()
                                .map(entry -> Entrant.algorithmIn(entry).strip().toLowerCase(Locale.ROOT))
                                .map(name -> Optional.of(name)
                                        .filter(Learner.names()::contains)
                                        .map(Learner::named)),
                        study.learners.values().stream().map(Optional::of))
                .toList();
        return !models.isEmpty()
                && models.stream()
                        .allMatch(model -> model.filter(
                                        learner -> learner.algorithm().learnsFromBenignRowsOnly())
                                .isPresent());
    }

    /** The entries of one owner, by parameter. */
    static <T> Map<String, T> owned(Map<String, T> all, String owner) {
        Map<String, T> own = new LinkedHashMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(owner + ".")) {
                own.put(key.substring(owner.length() + 1), value);
            }
        });
        return own;
    }

    /** A filter may be one of the study's aliases, and then has its settings. */
    private Learner withOwnFilter(String name) {
        Map<String, String> pinned = owned(study.set, name);
        String filter = pinned.getOrDefault(FILTER, "").strip().toLowerCase(Locale.ROOT);
        Learner other = learners.get(filter);
        Learner learner = Objects.requireNonNull(learners.get(name));
        if (other == null || (other.name().equals(filter) && other.algorithm().runsByDefault())) {
            return learner.with(pinned);
        }
        pinned.remove(FILTER);
        return learner.with(pinned).with(FILTER, other.with(owned(study.set, filter)));
    }

    /** A setting can name another model, as a cascade's filter does, and its JSON can name a plug-in's layer or transform. */
    private List<PluginFile> code(Learner learner, Optional<Search> search) {
        List<String> values = Stream.of(
                        learner.settings().asText().values().stream(),
                        preparation.settings().asText().values().stream(),
                        search.stream()
                                .flatMap(own -> own.axes().stream())
                                .flatMap(axis ->
                                        axis.values().isEmpty() ? Stream.of(axis.text()) : axis.values().stream()))
                .flatMap(some -> some)
                .toList();
        return PluginFile.of(Stream.of(
                        Stream.of(learner.algorithm().getClass(), preparation.getClass()),
                        values.stream()
                                .map(Document::shown)
                                .filter(Learner.names()::contains)
                                .map(name -> Learner.named(name).algorithm().getClass()),
                        values.stream()
                                .filter(Document::isInline)
                                .map(Document::tree)
                                .flatMap(TrustedClasses::named))
                .flatMap(some -> some));
    }

    private static List<String> usualModels() {
        return Stream.concat(USUAL_ORDER.stream(), Learner.names().stream())
                .distinct()
                .filter(name -> Learner.names().contains(name)
                        && Learner.named(name).algorithm().runsByDefault())
                .toList();
    }

    private void add(String given, Learner learner) {
        String name = Entrant.checkedName(given);
        String type = learner.algorithm().getClass().getName();
        if (Learner.names().contains(learner.name())
                && !Learner.named(learner.name())
                        .algorithm()
                        .getClass()
                        .getName()
                        .equals(type)) {
            throw new InputException(type + " is called " + learner.name()
                    + ", as another model is, so its saved models would not load. Rename it.");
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
}
