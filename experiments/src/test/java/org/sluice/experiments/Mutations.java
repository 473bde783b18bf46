package org.sluice.experiments;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small seeded changes to valid input, of the kinds that break parsers. */
record Mutations(SplittableRandom random) {
    private static final int[] NUMBERS = {
        0, 1, -1, 2, 255, 65_536, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x7fc00000, 0x7f800000
    };
    private static final List<String> WORDS = List.of(
            "",
            "null",
            "[]",
            "{}",
            "[null]",
            "-1",
            "0",
            "1e999",
            "1e-999999999",
            "99999999999",
            "NaN",
            "\"\"",
            "\"x\"",
            "true",
            "..",
            ",",
            ":",
            "=",
            "(",
            "*a",
            "&a",
            "\n",
            "x",
            "log:",
            "\u0000",
            "../..");
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.]+|\\[[^\\[\\]]*]|\\{[^{}]*}|\\S");

    byte[] of(byte[] valid) {
        // Most of the structure is near the start.
        int at = random.nextInt(Math.min(valid.length - 4, random.nextBoolean() ? 1500 : Integer.MAX_VALUE));
        byte[] changed = valid.clone();
        switch (random.nextInt(5)) {
            case 0 -> changed = Arrays.copyOf(valid, at);
            case 1 -> changed[at] = (byte) random.nextInt();
            default -> ByteBuffer.wrap(changed).putInt(at, NUMBERS[random.nextInt(NUMBERS.length)]);
        }
        return changed;
    }

    String of(String valid) {
        List<MatchResult> tokens = TOKEN.matcher(valid).results().toList();
        MatchResult token = pick(tokens);
        String replacement = random.nextInt(4) == 0 ? pick(tokens).group() : pick(WORDS);
        return valid.substring(0, token.start())
                + replacement
                + valid.substring(random.nextInt(5) == 0 ? token.start() : token.end());
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
