package org.sluice.experiments.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sluice.core.Names;
import org.sluice.pipelines.read.SharedValues;

/**
 * What {@code --cross-datasets} did to the rows of one case.
 *
 * @param foreign whether its test rows are another dataset's. It then has the fits of its repeat's first case
 * @param narrowing of the dataset that it tests on
 */
public record CrossedCase(boolean foreign, Narrowing narrowing, SharedValues.Unseen unseen) {
    /**
     * What one dataset keeps and loses, in its own names.
     *
     * @param featuresLeftOut the reason for each
     * @param classesLeftOut the rows of each
     * @param merged the rows that the shared features no longer tell from another of their class
     */
    public record Narrowing(
            List<String> features,
            List<String> classes,
            Map<String, String> featuresLeftOut,
            Map<String, Integer> classesLeftOut,
            int merged) {
        /** The features that are left out, by reason. */
        public Map<String, List<String>> byReason() {
            return featuresLeftOut.keySet().stream()
                    .collect(Collectors.groupingBy(featuresLeftOut::get, LinkedHashMap::new, Collectors.toList()));
        }
    }

    /** {@code tested} names the dataset of its test rows. */
    public List<String> notes(String tested) {
        List<String> notes = new ArrayList<>();
        narrowing
                .byReason()
                .forEach((reason, names) -> notes.add("These features of " + tested + " are not shared (" + reason
                        + "): " + String.join(", ", names) + "."));
        if (!narrowing.classesLeftOut.isEmpty()) {
            notes.add("These classes of " + tested + " are not shared, and their rows are left out: "
                    + Names.counted(narrowing.classesLeftOut) + ".");
        }
        if (narrowing.merged > 0) {
            notes.add("Rows of " + tested + " that repeat another in the shared features are merged into it: "
                    + narrowing.merged + ".");
        }
        if (unseen.rows() > 0) {
            notes.add("Test rows of " + tested + " with a category or a gap that training lacks are scored as usual: "
                    + Names.counted(unseen.byFeature()) + ".");
        }
        return notes;
    }
}
