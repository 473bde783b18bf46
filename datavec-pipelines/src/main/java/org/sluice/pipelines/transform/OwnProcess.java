package org.sluice.pipelines.transform;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.datavec.api.transform.ColumnType;
import org.datavec.api.transform.DataAction;
import org.datavec.api.transform.Transform;
import org.datavec.api.transform.TransformProcess;
import org.datavec.api.transform.metadata.CategoricalMetaData;
import org.datavec.api.transform.metadata.ColumnMetaData;
import org.datavec.api.writable.NullWritable;
import org.datavec.api.writable.Writable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.param.TrustedClasses;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Limits;
import tools.jackson.databind.JsonNode;

/** A user's DataVec process, checked: each of its steps turns one record into one record. Thread-safe if its steps are. */
public final class OwnProcess {
    private static final Set<ColumnType> USABLE =
            EnumSet.complementOf(EnumSet.of(ColumnType.Bytes, ColumnType.NDArray));

    private final JsonNode json;
    private final TransformProcess process;
    private final List<Transform> steps = new ArrayList<>();
    /** Before each step, and after the last. */
    private final List<org.datavec.api.transform.schema.Schema> schemas = new ArrayList<>();

    /** Builds only configuration classes, since the JSON may be a stranger's. */
    public OwnProcess(JsonNode json) {
        TrustedClasses.require(json);
        requireFewColumns(json);
        this.json = json;
        if (!json.has("initialSchema") || !json.has("actionList")) {
            throw new InputException("The transform is no DataVec TransformProcess, as its toJson() writes one.");
        }
        try {
            process = TransformProcess.fromJson(json.toString());
        } catch (RuntimeException e) {
            throw new InputException(
                    "DataVec cannot read the transform: "
                            + ExceptionUtils.getRootCauseMessage(e)
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
        schemas.add(process.getInitialSchema());
        for (DataAction action : process.getActionList()) {
            if (action.getTransform() == null) {
                throw new InputException("Step " + schemas.size()
                        + " of the transform filters, joins or reorders rows. Every row must be scored,"
                        + " so only steps that change columns are allowed.");
            }
            steps.add(action.getTransform());
            schemas.add(action.getTransform().transform(schemas.getLast()));
        }
        Stream.concat(inputs().stream(), outputs().stream())
                .filter(column -> !USABLE.contains(column.getColumnType()))
                .findFirst()
                .ifPresent(column -> {
                    throw new InputException("The transform's column " + Cells.shown(column.getName())
                            + " is neither a number nor text.");
                });
    }

    /** Its steps in a few words. */
    public String title() {
        return steps.size() + (steps.size() == 1 ? " DataVec step" : " DataVec steps");
    }

    JsonNode json() {
        return json;
    }

    List<ColumnMetaData> inputs() {
        return schemas.getFirst().getColumnMetaData();
    }

    List<ColumnMetaData> outputs() {
        return schemas.get(steps.size()).getColumnMetaData();
    }

    /** The texts that its steps name, other than to remove a column: columns, categories and replacements. */
    Set<String> words() {
        Set<String> words = new LinkedHashSet<>();
        json.path("actionList")
                .valueStream()
                .filter(action -> !action.at("/transform/@class").asString("").contains(".Remove"))
                .forEach(action -> collect(action, words));
        return words;
    }

    /**
     * DataVec's steps throw on a missing whole number and on a category that their schema does not list. A new value may be
     * a new attack, so such a row goes on, with the columns of that step missing.
     */
    List<Writable> apply(List<Writable> record) {
        List<Writable> cells = record;
        for (int step = 0; step < steps.size(); step++) {
            try {
                cells = steps.get(step).map(cells);
            } catch (RuntimeException e) {
                cells = withoutStep(step, cells, e);
            }
        }
        return cells;
    }

    private List<Writable> withoutStep(int step, List<Writable> cells, RuntimeException failure) {
        org.datavec.api.transform.schema.Schema before = schemas.get(step);
        Set<String> named = new HashSet<>();
        collect(json.path("actionList").path(step), named);
        Set<String> unusable = IntStream.range(0, cells.size())
                .filter(j -> cells.get(j) instanceof NullWritable
                        || (before.getMetaData(j) instanceof CategoricalMetaData category
                                && !category.isValid(cells.get(j))))
                .mapToObj(before::getName)
                .filter(named::contains)
                .collect(Collectors.toSet());
        if (unusable.isEmpty()) {
            throw new InputException(
                    "Step " + (step + 1) + " of the transform, "
                            + steps.get(step).getClass().getSimpleName() + ", fails on the record "
                            + Cells.printable(StringUtils.abbreviate(cells.toString(), 200)) + ": "
                            + ExceptionUtils.getRootCauseMessage(failure),
                    failure);
        }
        return schemas.get(step + 1).getColumnNames().stream()
                .map(name -> before.hasColumn(name) && !unusable.contains(name)
                        ? cells.get(before.getIndexOfColumn(name))
                        : NullWritable.INSTANCE)
                .toList();
    }

    private static void collect(JsonNode json, Set<String> words) {
        json.propertyNames().forEach(words::add);
        if (json.isString()) {
            words.add(json.asString());
        }
        json.forEach(child -> collect(child, words));
    }

    /** DataVec makes a column for each number of a one-hot range while it reads the JSON. */
    private static void requireFewColumns(JsonNode json) {
        double columns = json.path("actionList")
                .valueStream()
                .map(action -> action.path("transform"))
                .filter(step -> step.path("@class").asString("").endsWith("OneHotTransform"))
                .mapToDouble(step ->
                        Math.abs(Json.lenientNumber(step.path("maxValue")) - Json.lenientNumber(step.path("minValue"))))
                .sum();
        if (columns + json.at("/initialSchema/columns").size() > Limits.COLUMNS
                || json.path("actionList").size() > 1000) {
            throw new InputException(
                    "The transform is over the limit of " + Limits.COLUMNS + " columns or 1000 steps.");
        }
    }
}
