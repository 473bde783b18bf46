package org.sluice.core.learn;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Encodes a model as big-endian numbers and length-prefixed arrays, for {@link ModelInput} to read. */
public final class ModelOutput {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    public void writeInt(int value) {
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    public void writeDouble(double value) {
        bytes.writeBytes(ByteBuffer.allocate(Double.BYTES).putDouble(value).array());
    }

    public void writeBytes(byte[] values) {
        writeInt(values.length);
        bytes.writeBytes(values);
    }

    public void writeInts(int[] values) {
        writeArray(values.length, Integer.BYTES, buffer -> buffer.asIntBuffer().put(values));
    }

    public void writeFloats(float[] values) {
        writeArray(values.length, Float.BYTES, buffer -> buffer.asFloatBuffer().put(values));
    }

    public void writeDoubles(double[] values) {
        writeArray(
                values.length, Double.BYTES, buffer -> buffer.asDoubleBuffer().put(values));
    }

    public void writeString(String text) {
        writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public void writeStrings(Collection<String> texts) {
        writeInt(texts.size());
        texts.forEach(this::writeString);
    }

    public <T> void writeOptional(Optional<T> value, Consumer<T> write) {
        writeInt(value.isPresent() ? 1 : 0);
        value.ifPresent(write);
    }

    public byte[] toByteArray() {
        return bytes.toByteArray();
    }

    private void writeArray(int length, int width, Consumer<ByteBuffer> fill) {
        ByteBuffer buffer = ByteBuffer.allocate(Math.multiplyExact(length, width));
        fill.accept(buffer);
        writeInt(length);
        bytes.writeBytes(buffer.array());
    }
}
