package org.sluice.core.detect;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.prepare.Transformer;
import tools.jackson.databind.node.ObjectNode;

/** The {@code .sluice} file: a zip of a manifest, the preparation's JSON and the model's bytes. */
final class ModelFile {
    private static final int FORMAT = 2;
    private static final String MANIFEST = "manifest.json";
    private static final String PREPARATION = "preparation.json";
    private static final String MODEL = "model.bin";
    private static final List<String> ENTRIES = List.of(MANIFEST, PREPARATION, MODEL);
    private static final int LARGEST_JSON = 1 << 28;
    private static final int LARGEST_MODEL = 2_000_000_000;

    /** Format 1 does not name its {@code transformer}'s class. */
    private record Manifest(
            int format,
            Schema input,
            @Nullable String transformer,
            Calibration calibration,
            DecisionRule rule,
            UsualFlow usual,
            @Nullable Provenance provenance) {}

    private ModelFile() {}

    static void write(Detector detector, OutputStream out) throws IOException {
        ModelOutput model = new ModelOutput();
        detector.model().write(model);
        model.writeOptional(detector.novelty(), novelty -> novelty.write(model));
        List<byte[]> contents = List.of(
                Json.pretty(new Manifest(
                                FORMAT,
                                detector.input(),
                                detector.transformer().getClass().getName(),
                                detector.calibration(),
                                detector.rule(),
                                detector.usual(),
                                detector.provenance().orElse(null)))
                        .getBytes(StandardCharsets.UTF_8),
                detector.transformer().toJson().getBytes(StandardCharsets.UTF_8),
                model.toByteArray());

        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (int i = 0; i < ENTRIES.size(); i++) {
                ZipEntry entry = new ZipEntry(ENTRIES.get(i));
                // A fixed date makes equal models equal files.
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                zip.write(contents.get(i));
            }
        }
    }

    static Detector read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException("There is no model file at " + file
                    + ". A run writes them to models/NAME.sluice, and train to its --out.");
        }
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            Manifest manifest = manifest(entry(zip, MANIFEST, LARGEST_JSON));
            String preparation = new String(entry(zip, PREPARATION, LARGEST_JSON), StandardCharsets.UTF_8);
            ModelInput in = new ModelInput(entry(zip, MODEL, LARGEST_MODEL));
            Model model = Model.read(in);
            in.require(model.classes().equals(manifest.input().classes()), "the manifest's classes");
            Optional<Novelty> novelty = manifest.format() == 1
                    ? Optional.empty()
                    : in.readOptional(() -> Novelty.read(in, model.features().size()));
            in.require(novelty.isEmpty() || manifest.input().benignLabel() >= 0, "a benign class");
            Transformer transformer = TransformerReaders.read(preparation, manifest.transformer());
            Dataset probe = Dataset.unlabelled(
                    manifest.input(), new float[manifest.input().features().size()][1], 1);
            in.require(
                    transformer.apply(probe).schema().featureNames().equals(model.features()),
                    "the preparation's features");
            in.require(
                    manifest.calibration().isNone()
                            || manifest.calibration().slopes().length
                                    == model.classes().size(),
                    "a calibration of each class");
            in.require(
                    manifest.rule()
                            .tieBreak()
                            .fits(model.features().size(), model.classes().size()),
                    "a rule for its features");
            in.require(manifest.usual().fits(manifest.input()), "a usual value of each input");
            return new Detector(
                    manifest.input(),
                    transformer,
                    model,
                    manifest.calibration(),
                    Objects.requireNonNull(manifest.rule()),
                    novelty,
                    manifest.usual(),
                    Optional.ofNullable(manifest.provenance()));
        } catch (InputException e) {
            throw new InputException("Cannot load " + file + ": " + e.getMessage(), e);
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    "Cannot load " + file + ": it is damaged, or is no Sluice model. Copy or train it again.", e);
        }
    }

    private static Manifest manifest(byte[] json) {
        ObjectNode fields = (ObjectNode) Json.MAPPER.readTree(json);
        int format = fields.required("format").intValue();
        if (format > FORMAT) {
            throw new InputException("its format " + format + " is from a newer Sluice. Upgrade to open it.");
        }
        if (format == 1) {
            fields.withObjectProperty("rule")
                    .put("threshold", 0)
                    .set("tie_break", Json.MAPPER.valueToTree(TieBreak.NONE));
            fields.set("calibration", Json.MAPPER.valueToTree(Calibration.NONE));
            fields.putArray("usual");
        }
        return Json.MAPPER.treeToValue(fields, Manifest.class);
    }

    /** Reading an entry to its end verifies its checksum. */
    private static byte[] entry(ZipInputStream zip, String name, int limit) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        if (entry == null || !entry.getName().equals(name)) {
            throw new IOException(name + " is missing");
        }
        byte[] content = zip.readNBytes(limit);
        if (zip.read() >= 0) {
            throw new InputException(name + " is over the limit of " + limit + " bytes.");
        }
        return content;
    }
}
