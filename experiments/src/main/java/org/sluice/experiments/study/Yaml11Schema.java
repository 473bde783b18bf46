package org.sluice.experiments.study;

import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.JsonSchema;

/**
 * Numbers and nulls as YAML 1.1 spells them, since studies are written in it. YAML 1.2 takes {@code 1_000} for text and
 * {@code 010} for ten, which would give a study another seed.
 */
final class Yaml11Schema extends JsonSchema {
    private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
    private static final Pattern BOOLEAN = Pattern.compile("true|True|TRUE|false|False|FALSE");
    private static final Pattern WHOLE =
            Pattern.compile("[-+]?(0|[1-9][0-9_]*|0b_*[01][01_]*|0_*[0-7][0-7_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*)");
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?((\\d[\\d_]*\\.[\\d_]*|\\.[\\d_]+)([eE][-+]?\\d+)?|\\d[\\d_]*[eE][-+]?\\d+)");

    @Override
    public ScalarResolver getScalarResolver() {
        return (text, unquoted) -> unquoted ? tag(text) : Tag.STR;
    }

    private static Tag tag(String text) {
        if (NULL.matcher(text).matches()) {
            return Tag.NULL;
        } else if (BOOLEAN.matcher(text).matches()) {
            return Tag.BOOL;
        } else if (WHOLE.matcher(text).matches()) {
            return Tag.INT;
        }
        return DECIMAL.matcher(text).matches() ? Tag.FLOAT : Tag.STR;
    }
}
