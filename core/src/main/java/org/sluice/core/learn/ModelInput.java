package org.sluice.core.learn;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.sluice.core.InputException;

/** Reads what {@link ModelOutput} wrote. No length in the bytes can make it allocate more than the bytes hold. */
public final class ModelInput {
    private final ByteBuffer buffer;

    /**
     * Starts at the first byte.
     *
     * @param bytes what {@link ModelOutput#toByteArray()} gave
     */
    public ModelInput(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    /**
     * Refuses the model as damaged unless a condition holds.
     *
     * @param condition true for a sound file
     * @param expected what was looked for, for the message
     */
    public void require(boolean condition, String expected) {
        if (!condition) {
            throw new InputException("the model's data is damaged (expected " + expected + ")");
        }
    }

    /** {@return the next whole number} */
    public int readInt() {
        return take(Integer.BYTES).getInt();
    }

    /**
     * {@return the next whole number, which must lie in a range}
     * @param min the least that is allowed
     * @param max the most that is allowed
     */
    public int readInt(int min, int max) {
        int value = readInt();
        require(value >= min && value <= max, "a number from " + min + " to " + max);
        return value;
    }

    /** {@return the number of things that follow, each of at least one byte} */
    public int readCount() {
        return readInt(0, buffer.remaining());
    }

    /** {@return the next double} */
    public double readDouble() {
        return take(Double.BYTES).getDouble();
    }

    /** {@return the next array of bytes} */
    public byte[] readBytes() {
        ByteBuffer source = take(readCount());
        byte[] values = new byte[source.remaining()];
        source.get(values);
        return values;
    }

    /** {@return the next array of whole numbers} */
    public int[] readInts() {
        ByteBuffer source = take((long) readCount() * Integer.BYTES);
        int[] values = new int[source.remaining() / Integer.BYTES];
        source.asIntBuffer().get(values);
        return values;
    }

    /** {@return the next array of floats} */
    public float[] readFloats() {
        ByteBuffer source = take((long) readCount() * Float.BYTES);
        float[] values = new float[source.remaining() / Float.BYTES];
        source.asFloatBuffer().get(values);
        return values;
    }

    /**
     * {@return the next array of floats}
     * @param length the length that it must have
     */
    public float[] readFloats(long length) {
        float[] values = readFloats();
        require(values.length == length, length + " numbers");
        return values;
    }

    /** {@return the next array of doubles} */
    public double[] readDoubles() {
        ByteBuffer source = take((long) readCount() * Double.BYTES);
        double[] values = new double[source.remaining() / Double.BYTES];
        source.asDoubleBuffer().get(values);
        return values;
    }

    /** {@return the next text} */
    public String readString() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    /** {@return the next list of texts} */
    public List<String> readStrings() {
        return readList(this::readString);
    }

    /**
     * {@return a list that was written as a count and then its items}
     * @param <T> the type of an item
     * @param item reads one item
     */
    public <T> List<T> readList(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = readCount(); left > 0; left--) {
            items.add(item.get());
        }
        return List.copyOf(items);
    }

    /**
     * {@return what {@link ModelOutput#writeOptional} wrote}
     * @param <T> the type of the value
     * @param item reads the value, if there is one
     */
    public <T> Optional<T> readOptional(Supplier<T> item) {
        return readInt(0, 1) == 1 ? Optional.of(item.get()) : Optional.empty();
    }

    private ByteBuffer take(long length) {
        require(length <= buffer.remaining(), "more bytes");
        ByteBuffer taken = buffer.slice(buffer.position(), (int) length);
        buffer.position(buffer.position() + (int) length);
        return taken;
    }
}
