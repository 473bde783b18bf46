package org.sluice.pipelines.profile;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Keys under which different spellings of one name are equal. */
public final class Spelling {
    private static final String WORD_BREAKS = "_-./";
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private Spelling() {}

    /** Without letter case and the marks between words: {@code Flow Byts/s} is {@code flow_byts_s}. */
    public static String column(String name) {
        StringBuilder key = new StringBuilder();
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        for (int i = 0; i < composed.length(); i++) {
            char c = composed.charAt(i);
            if (c > ' ' && !Character.isSpaceChar(c) && WORD_BREAKS.indexOf(c) < 0) {
                key.append(Character.toLowerCase(c));
            }
        }
        return key.toString();
    }

    /** ASCII letters and digits alone, which is all that survives each way of garbling a dash. */
    public static String knownClass(String label) {
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < label.length(); i++) {
            char c = label.charAt(i);
            if (c < 128 && Character.isLetterOrDigit(c)) {
                key.append(Character.toLowerCase(c));
            }
        }
        return key.toString();
    }

    /** Zeek's history and Argus's flags tell the two directions apart by letter case; elsewhere it means nothing. */
    public static boolean hasCaseSensitiveValues(String name) {
        return words(name).stream().anyMatch(word -> word.equals("history") || word.equals("flgs"));
    }

    /** A column name's words, in lower case. */
    public static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
