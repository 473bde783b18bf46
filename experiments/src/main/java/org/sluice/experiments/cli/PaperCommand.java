package org.sluice.experiments.cli;

import org.sluice.experiments.papers.CanidKdd99;
import org.sluice.experiments.papers.CanidUnswNb15;
import org.sluice.experiments.papers.CascadeVsEnsembles;
import org.sluice.experiments.papers.ImbalanceStudy;
import picocli.CommandLine.Command;

/** {@code sluice paper}. */
@Command(
        name = "paper",
        description = "Runs a paper's experiment. Each takes run's options.",
        subcommands = {CanidKdd99.class, CanidUnswNb15.class, ImbalanceStudy.class, CascadeVsEnsembles.class},
        footer = {"  sluice paper canid-kdd99 --data kddcup.data_10_percent.gz", "  sluice paper imbalance-study --help"
        })
final class PaperCommand {}
