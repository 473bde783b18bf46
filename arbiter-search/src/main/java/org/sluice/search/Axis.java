package org.sluice.search;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;

/**
 * One searched parameter and its values, each checked against the parameter's declaration.
 *
 * @param name a learner's parameter, or a preparation's with {@code prepare.} before it
 * @param text the values as they were written
 * @param values empty for {@value #PATH}, whose values come from the training rows
 */
public record Axis(String name, String text, List<String> values) {
    static final String PATH = "path";
    static final String PREPARE = Preparation.NAME + ".";

    /** Reads the values of a parameter that {@code owner} declares. */
    public static Axis of(Settings owner, String parameter, String text) {
        boolean whole = owner.parameter(parameter).defaultValue() instanceof Integer;
        boolean prepares = owner.owner().equals(Preparation.NAME);
        if (text.strip().equals(PATH) && !prepares) {
            return new Axis(parameter, PATH, List.of());
        }
        List<String> values = Values.expand(owner.owner() + "." + parameter, text, whole).stream()
                .map(value -> Objects.requireNonNull(
                        owner.with(parameter, value).asText().get(parameter)))
                .distinct()
                .toList();
        return new Axis(prepares ? PREPARE + parameter : parameter, text, values);
    }

    /** The space that a learner's declarations give, without the pinned parameters. */
    public static List<Axis> defaults(Settings owner, Set<String> pinned) {
        return owner.parameters().stream()
                .filter(parameter -> !parameter.searchSpace().isEmpty() && !pinned.contains(parameter.name()))
                .map(parameter -> of(owner, parameter.name(), parameter.searchSpace()))
                .toList();
    }

    boolean isPath() {
        return values.isEmpty();
    }
}
