package org.sluice.core.learn;

import java.util.List;
import java.util.Objects;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;

/** The rows of an algorithm that {@linkplain Algorithm#learnsFromBenignRowsOnly() learns from benign rows only}. */
final class BenignRows {
    private static final String BENIGN = "benign";

    private BenignRows() {}

    /** The benign rows, or all rows if they have no labels. Their classes are the model's: benign, then unknown. */
    static Dataset of(Dataset train, String learner) {
        Dataset rows = train.isLabelled() ? train : allBenign(train);
        rows.requireTrainable();
        int benign = rows.schema().benignLabel();

        Dataset chosen = rows.benignRows();
        if (chosen.rows() == 0) {
            throw new InputException(learner + " learns from benign rows alone, and the training rows have none."
                    + " Name their class with --benign, or pass --label '(none)' if the files have no labels.");
        }
        String name = rows.classes().get(benign);
        if (name.equals(Schema.UNKNOWN)) {
            throw new InputException(
                    learner + " answers '" + name + "' for what is not benign. Give the benign class another name.");
        }
        return (chosen.rows() == rows.rows() ? rows : chosen)
                .withLabels(List.of(name, Schema.UNKNOWN), new int[chosen.rows()]);
    }

    private static Dataset allBenign(Dataset rows) {
        Schema schema = rows.schema();
        String benign = Objects.requireNonNullElse(schema.benign(), BENIGN);
        return rows.withSchema(new Schema(schema.features(), List.of(benign), benign, schema.origin()))
                .withLabels(List.of(benign), new int[rows.rows()]);
    }
}
