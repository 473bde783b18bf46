/** A study as Slurm job arrays. Slurm schedules; the results folder is all that tasks share. */
@NullMarked
package org.sluice.experiments.slurm;

import org.jspecify.annotations.NullMarked;
