package org.sluice.pipelines.read;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.table.DecimalMark;

/** What reading needs to know of the user's options. {@code ReadOptions}, a package above, supplies and describes them. */
public interface ReadChoices {
    /** As a label: the files have none, and all their rows are of one class, which is benign. */
    String NO_LABEL = "(none)";

    @Nullable
    String label();

    boolean labelFromFileName();

    List<String> drop();

    List<String> keep();

    boolean keepDuplicates();

    boolean portableFeatures();

    ClassGrouping classes();

    @Nullable
    String benign();

    @Nullable
    String groupColumn();

    List<Path> profiles();

    DecimalMark decimalMark();
}
