package org.sluice.experiments.process;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Commands as a POSIX shell reads them. */
public final class Shell {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w%+,./:=@-]+");

    private Shell() {}

    /** One word of a command, whatever it holds. */
    public static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String line(List<String> words) {
        return words.stream().map(Shell::quoted).collect(Collectors.joining(" "));
    }
}
