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

    public ModelInput(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    /** Refuses the model unless {@code condition} holds; {@code expected} says what was looked for. */
    public void require(boolean condition, String expected) {
        if (!condition) {
            throw new InputException("the model's data is damaged (expected " + expected + ")");
        }
    }

    public int readInt() {
        return take(Integer.BYTES).getInt();
    }

    /** A number from {@code min} to {@code max}, both included. */
    public int readInt(int min, int max) {
        int value = readInt();
        require(value >= min && value <= max, "a number from " + min + " to " + max);
        return value;
    }

    /** The number of things that follow, each of at least one byte. */
    public int readCount() {
        return readInt(0, buffer.remaining());
    }

    public double readDouble() {
        return take(Double.BYTES).getDouble();
    }

    public byte[] readBytes() {
        ByteBuffer source = take(readCount());
        byte[] values = new byte[source.remaining()];
        source.get(values);
        return values;
    }

    public int[] readInts() {
        ByteBuffer source = take((long) readCount() * Integer.BYTES);
        int[] values = new int[source.remaining() / Integer.BYTES];
        source.asIntBuffer().get(values);
        return values;
    }

    public float[] readFloats() {
        ByteBuffer source = take((long) readCount() * Float.BYTES);
        float[] values = new float[source.remaining() / Float.BYTES];
        source.asFloatBuffer().get(values);
        return values;
    }

    /** An array that must have this length. */
    public float[] readFloats(long length) {
        float[] values = readFloats();
        require(values.length == length, length + " numbers");
        return values;
    }

    public double[] readDoubles() {
        ByteBuffer source = take((long) readCount() * Double.BYTES);
        double[] values = new double[source.remaining() / Double.BYTES];
        source.asDoubleBuffer().get(values);
        return values;
    }

    public String readString() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    public List<String> readStrings() {
        return readList(this::readString);
    }

    /** A count, then that many items. */
    public <T> List<T> readList(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = readCount(); left > 0; left--) {
            items.add(item.get());
        }
        return List.copyOf(items);
    }

    /** What {@link ModelOutput#writeOptional} wrote. */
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
