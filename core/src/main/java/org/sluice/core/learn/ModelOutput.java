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

    /**
     * Writes a whole number.
     *
     * @param value the number
     */
    public void writeInt(int value) {
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    }

    /**
     * Writes a double exactly.
     *
     * @param value the number
     */
    public void writeDouble(double value) {
        bytes.writeBytes(ByteBuffer.allocate(Double.BYTES).putDouble(value).array());
    }

    /**
     * Writes an array with its length.
     *
     * @param values the bytes
     */
    public void writeBytes(byte[] values) {
        writeInt(values.length);
        bytes.writeBytes(values);
    }

    /**
     * Writes an array with its length.
     *
     * @param values the whole numbers
     */
    public void writeInts(int[] values) {
        writeArray(values.length, Integer.BYTES, buffer -> buffer.asIntBuffer().put(values));
    }

    /**
     * Writes an array with its length.
     *
     * @param values the floats
     */
    public void writeFloats(float[] values) {
        writeArray(values.length, Float.BYTES, buffer -> buffer.asFloatBuffer().put(values));
    }

    /**
     * Writes an array with its length.
     *
     * @param values the doubles
     */
    public void writeDoubles(double[] values) {
        writeArray(
                values.length, Double.BYTES, buffer -> buffer.asDoubleBuffer().put(values));
    }

    /**
     * Writes text as UTF-8, with its length.
     *
     * @param text the text
     */
    public void writeString(String text) {
        writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Writes texts with their count.
     *
     * @param texts the texts, in the order to keep
     */
    public void writeStrings(Collection<String> texts) {
        writeInt(texts.size());
        texts.forEach(this::writeString);
    }

    /**
     * Writes whether there is a value, and then the value.
     *
     * @param <T> the type of the value
     * @param value the value, if any
     * @param write writes it to this output
     */
    public <T> void writeOptional(Optional<T> value, Consumer<T> write) {
        writeInt(value.isPresent() ? 1 : 0);
        value.ifPresent(write);
    }

    /** {@return a copy of all that has been written} */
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
