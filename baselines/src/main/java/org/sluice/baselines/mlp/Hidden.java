package org.sluice.baselines.mlp;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The sizes of the hidden layers, written as {@code 128x64}. */
record Hidden(List<Integer> sizes) {
    static final int MOST_LAYERS = 16;
    static final int MOST_UNITS = 4096;
    static final String EXPECTS = "up to " + MOST_LAYERS + " layer sizes from 1 to " + MOST_UNITS + ", such as 128x64";

    static Hidden parse(String text) {
        List<Integer> sizes = Arrays.stream(text.split("[xX]", -1))
                .map(String::strip)
                .map(Integer::valueOf)
                .toList();
        if (sizes.size() > MOST_LAYERS || sizes.stream().anyMatch(size -> size < 1 || size > MOST_UNITS)) {
            throw new IllegalArgumentException(text + " is out of range");
        }
        return new Hidden(sizes);
    }

    @Override
    public String toString() {
        return sizes.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}
