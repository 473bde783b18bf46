package org.sluice.core.param;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;

/** An immutable, validated value for each parameter of one owner: a learner or the preparation. */
public final class Settings {
    /** The owner of the preparation's settings, which no learner can therefore be named. */
    public static final String PREPARATION = "prepare";

    private final String owner;
    private final List<Parameter<?>> parameters;
    private final Map<String, Object> values;

    private Settings(String owner, List<Parameter<?>> parameters, Map<String, Object> values) {
        this.owner = owner;
        this.parameters = parameters;
        this.values = values;
    }

    /**
     * {@return each parameter's default}
     * @param owner the learner's name, for messages
     * @param parameters the parameters, in order
     */
    public static Settings defaults(String owner, List<Parameter<?>> parameters) {
        Map<String, Object> values = new LinkedHashMap<>();
        parameters.forEach(parameter -> values.put(parameter.name(), parameter.defaultValue()));
        return new Settings(owner, List.copyOf(parameters), values);
    }

    /** {@return the name of the learner or preparation that these belong to} */
    public String owner() {
        return owner;
    }

    /** {@return the parameters, in the order of declaration} */
    public List<Parameter<?>> parameters() {
        return parameters;
    }

    /**
     * {@return the parameter of a name} An unknown one is refused.
     * @param name its name, without the owner's
     */
    public Parameter<?> parameter(String name) {
        return parameters.stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(owner + " parameter", name, values.keySet()));
    }

    /**
     * {@return a parameter's value}
     * @param <T> the type of the value
     * @param parameter found by its name
     */
    @SuppressWarnings("unchecked") // Only that parameter's parser and default put values in.
    public <T> T get(Parameter<T> parameter) {
        return (T) Objects.requireNonNull(values.get(parameter.name()), parameter.name());
    }

    /**
     * {@return these settings with one value changed} An unknown name or a value that is not allowed is refused.
     * @param name the parameter's name
     * @param value text, or anything that prints as such text
     */
    public Settings with(String name, Object value) {
        Parameter<?> parameter = parameter(name);
        Map<String, Object> changed = new LinkedHashMap<>(values);
        try {
            Object parsed = parameter.parser().apply(value.toString().strip());
            // An object from Java may hold more than its text says, such as a function or a listener.
            changed.put(name, parsed.getClass() == value.getClass() && !(value instanceof String) ? value : parsed);
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    owner + "." + name + " must be " + parameter.expects() + ", not '"
                            + Document.shown(value.toString()) + "'.",
                    e);
        }
        return new Settings(owner, parameters, changed);
    }

    /**
     * {@return these settings with several values changed}
     * @param changes new values as text, by parameter name
     */
    public Settings with(Map<String, String> changes) {
        Settings changed = this;
        for (Map.Entry<String, String> change : changes.entrySet()) {
            changed = changed.with(change.getKey(), change.getValue());
        }
        return changed;
    }

    /** {@return the values that differ from their defaults, as text} */
    public Map<String, String> changed() {
        Map<String, String> changed = asText();
        parameters.stream()
                .filter(parameter -> get(parameter).equals(parameter.defaultValue()))
                .forEach(parameter -> changed.remove(parameter.name()));
        return changed;
    }

    /** {@return every value as text, in the order of declaration} */
    public Map<String, String> asText() {
        Map<String, String> text = new LinkedHashMap<>();
        values.forEach((name, value) -> text.put(name, value.toString()));
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings that && owner.equals(that.owner) && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return Objects.hash(owner, values);
    }

    @Override
    public String toString() {
        return owner + values;
    }
}
