package org.sluice.pipelines.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.sluice.core.Json;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.profile.Meter;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Profiles;

/** The keys of {@link Schema#origin()}, which model files keep: what it takes to read later files the same way. */
final class Origin {
    static final String PROFILE = "profile";
    /** A user's own profile in full, since its file may be gone by then. */
    static final String PROFILE_JSON = "profile_json";

    static final String METER = "flow_meter";
    static final String LABEL = "label";
    static final String CLASSES = "classes";

    /** The features that had missing cells, one a line. Older models lack the key. */
    static final String GAPS = "features_with_gaps";

    /** How dates were read, where rows carry their real times. */
    static final String CLOCK = "clock";

    private Origin() {}

    static Map<String, String> of(ReadPlan plan, Classes classes, List<String> withGaps) {
        Map<String, String> origin = new TreeMap<>();
        origin.put(LABEL, Objects.requireNonNull(plan.label()));
        origin.put(CLASSES, classes.level().name().toLowerCase(Locale.ROOT));
        origin.put(GAPS, String.join("\n", withGaps));
        classes.soleSpellings().forEach((name, text) -> origin.put(Schema.SPELLING + name, text));
        Profile profile = plan.profile();
        if (plan.profileName() != null) {
            origin.put(PROFILE, profile.name());
            if (!Profiles.isBuiltIn(profile)) {
                origin.put(PROFILE_JSON, Json.MAPPER.valueToTree(profile).toString());
            }
        }
        Meter meter = profile.meter();
        if (meter != null) {
            origin.put(METER, meter.version());
        }
        return origin;
    }

    static boolean isKnownComplete(Schema schema, String feature) {
        return schema.origin().containsKey(GAPS) && !hadGaps(schema, feature);
    }

    static boolean hadGaps(Schema schema, String feature) {
        return ("\n" + schema.origin().get(GAPS) + "\n").contains("\n" + feature + "\n");
    }

    /** The user's own profile, if the model keeps one. */
    static Optional<Profile> ownProfile(Schema schema) {
        return Optional.ofNullable(schema.origin().get(PROFILE_JSON))
                .map(json -> Profiles.parse(json, "kept in the model"));
    }

    static Profile profile(Schema schema) {
        String name = schema.origin().get(PROFILE);
        return ownProfile(schema).orElseGet(() -> name == null ? Profile.NONE : Profiles.builtIn(name));
    }
}
