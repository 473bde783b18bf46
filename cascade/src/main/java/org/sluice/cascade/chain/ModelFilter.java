package org.sluice.cascade.chain;

import java.util.List;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.TiledRows;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Probabilities;

/** Two-class models as a filter. Its output is their mean log-odds, which is what a boosted network's estimates. */
record ModelFilter(List<Model> models) implements Filter {

    static ModelFilter read(ModelInput in, int features) {
        List<Model> models = in.readList(() -> Model.read(in));
        in.require(
                !models.isEmpty()
                        && models.stream()
                                .allMatch(model -> model.classes().size() == 2
                                        && model.features().size() == features),
                "two-class filters");
        return new ModelFilter(models);
    }

    @Override
    public float[] outputs(TiledRows rows) {
        Dataset data = rows.dataset().dense();
        float[] outputs = new float[rows.size()];
        for (Model model : models) {
            Probabilities probabilities = model.probabilitiesOfChecked(data);
            for (int row = 0; row < outputs.length; row++) {
                outputs[row] += (float) (probabilities.logOdds(row) / models.size());
            }
        }
        return outputs;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeInt(models.size());
        models.forEach(model -> model.write(out));
    }
}
