package org.sluice.pipelines.profile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Names;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.SourceTable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/** The profiles to try on a table, in order: a user's own, then the built-in ones. */
public final class Profiles {
    /** The more particular profile of two comes first. */
    private static final List<String> BUILT_IN = List.of(
            "cic-ids2017-improved",
            "cicflowmeter-v4",
            "cic-ddos2019",
            "cic-ids2017-labelled-flows",
            "cic-ids2017",
            "cicflowmeter-python-early",
            "cicflowmeter-python",
            "cicflowmeter-v3",
            "cse-cic-ids2018",
            "nsl-kdd",
            "kdd99",
            "unsw-nb15-raw",
            "unsw-nb15",
            "litnet-2020",
            "netflow-v3",
            "netflow-v2",
            "netflow-v1",
            "ciciomt2024",
            "ciciot2023-first",
            "ciciot2023",
            "ton-iot",
            "bot-iot",
            "edge-iiotset",
            "cidds-001",
            "iot-23",
            "zeek",
            "suricata",
            "nfdump",
            "argus");

    private static final Map<String, Profile> LOADED = new ConcurrentHashMap<>();
    private static final String EXTENDS = "extends";

    private final List<Profile> own;

    private Profiles(List<Profile> own) {
        this.own = own;
    }

    public static Profiles with(List<Profile> own) {
        return new Profiles(List.copyOf(own));
    }

    public static Profile builtIn(String name) {
        if (!BUILT_IN.contains(name)) {
            throw InputException.unknown("profile", name, BUILT_IN);
        }
        return LOADED.computeIfAbsent(name, key -> bind(resolved(resource(key)), key));
    }

    /** Loads the first profile that {@link #recognise} will need. */
    public static void preload() {
        builtIn(BUILT_IN.getFirst());
    }

    public static boolean isBuiltIn(Profile profile) {
        return profile.equals(LOADED.get(profile.name()));
    }

    public static Profile read(Path file) {
        try {
            return parse(Files.readString(file), file.toString());
        } catch (IOException e) {
            throw new InputException("Cannot read the profile " + file + ". It must be a JSON file in UTF-8.", e);
        }
    }

    /** Reads a profile's JSON; {@code where} names it in messages. */
    public static Profile parse(String json, String where) {
        try {
            if (Json.MAPPER.readTree(Cells.strip(json)) instanceof ObjectNode fields) {
                return bind(resolved(fields), where);
            }
            throw new InputException("The profile " + where + " must be one JSON object.");
        } catch (JacksonException e) {
            throw invalid(where, e);
        }
    }

    /** The first profile that fits the table, or {@link Profile#NONE}. */
    public Profile recognise(SourceTable table) {
        for (Profile profile : own) {
            if (profile.recognise().matches(table, profile.columns())) {
                return profile;
            }
        }
        return BUILT_IN.stream()
                .map(Profiles::builtIn)
                .filter(profile -> profile.recognise().matches(table, profile.columns()))
                .findFirst()
                .orElse(Profile.NONE);
    }

    /** Adds the fields of the built-in profile that this one extends. A child's objects add to their parent's. */
    private static ObjectNode resolved(ObjectNode child) {
        JsonNode parent = child.remove(EXTENDS);
        if (parent == null) {
            return child;
        }
        String name = parent.asString(parent.toString());
        if (!BUILT_IN.contains(name)) {
            throw InputException.unknown("profile to extend", name, BUILT_IN);
        }
        ObjectNode merged = resolved(resource(name));
        merged.remove(List.of("name", "recognise"));
        return overlaid(merged, child);
    }

    private static ObjectNode overlaid(ObjectNode inherited, ObjectNode added) {
        added.forEachEntry((key, value) -> inherited.set(
                key,
                inherited.get(key) instanceof ObjectNode earlier && value instanceof ObjectNode later
                        ? overlaid(earlier, later)
                        : value));
        return inherited;
    }

    private static ObjectNode resource(String name) {
        try (InputStream in = Objects.requireNonNull(Profiles.class.getResourceAsStream(name + ".json"), name)) {
            return (ObjectNode) Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Profile bind(ObjectNode fields, String where) {
        try {
            return Json.MAPPER.treeToValue(fields, Profile.class);
        } catch (UnrecognizedPropertyException e) {
            List<String> known = e.getKnownPropertyIds().stream()
                    .map(Object::toString)
                    .sorted()
                    .toList();
            throw new InputException(
                    "In the profile " + where + ": " + Names.unknown("field", e.getPropertyName(), known), e);
        } catch (JacksonException e) {
            throw invalid(where, e);
        }
    }

    private static InputException invalid(String where, JacksonException e) {
        String line = e.getLocation() == null || e.getLocation().getLineNr() < 1
                ? ""
                : ", line " + e.getLocation().getLineNr();
        String why =
                e.getCause() == null ? e.getOriginalMessage() : e.getCause().getMessage();
        return new InputException("The profile " + where + line + " is not valid: " + why, e);
    }
}
