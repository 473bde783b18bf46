package org.sluice.pipelines.profile;

import java.text.Normalizer;

/** Keys under which different spellings of one name are equal. */
public final class Spelling {
    private static final String WORD_BREAKS = "_-./";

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
}
