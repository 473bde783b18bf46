package org.sluice.experiments.spec;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.sluice.core.InputException;
import org.sluice.core.learn.Learner;
import org.sluice.core.prepare.Preparation;
import org.sluice.search.Search;

/**
 * One line of the leaderboard: a learner under the name that the study gives it.
 *
 * @param search how it is tuned before its final fit, if at all
 * @param code the plug-ins that it runs
 */
public record Entrant(String name, Learner learner, Optional<Search> search, List<PluginFile> code) {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,59}");

    /** A name as the leaderboard spells it. It also names files, so it is plain. */
    public static String checkedName(String given) {
        String name = given.strip().toLowerCase(Locale.ROOT);
        if (!NAME.matcher(name).matches() || name.equals(Preparation.NAME)) {
            throw new InputException("'" + name + "' cannot name a model. Use letters, digits, - and _.");
        }
        return name;
    }

    /** The name on the leaderboard of an entry of {@code --models}, which is {@code NAME} or {@code ALIAS=NAME}. */
    public static String nameIn(String entry) {
        return entry.split("=", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The algorithm in such an entry, as it was typed. */
    public static String algorithmIn(String entry) {
        return entry.substring(entry.indexOf('=') + 1);
    }
}
