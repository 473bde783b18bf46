package org.sluice.experiments.slurm;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Objects;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.study.StudyPlan;

/**
 * A unit of one of a plan's studies.
 *
 * @param side the study's folder inside the main results; format 1 had only main studies, and gives none
 */
record Step(String side, @JsonUnwrapped Unit unit) {
    /** One step reports all the studies. */
    static final Step REPORT = new Step(StudyPlan.MAIN, Unit.REPORT);

    Step {
        side = Objects.requireNonNullElse(side, StudyPlan.MAIN);
    }

    Phase phase() {
        return unit.phase();
    }

    @Override
    public String toString() {
        return unit + (side.equals(StudyPlan.MAIN) ? "" : " (" + side + ")");
    }
}
