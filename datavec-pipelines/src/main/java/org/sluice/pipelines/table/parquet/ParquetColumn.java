package org.sluice.pipelines.table.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Decimals;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.RowSink;

/**
 * Some rows of a Parquet column. A cell is its text where that is not null, and else its number.
 *
 * @param exact a number's digits, where its double does not give them back
 * @param single whether the numbers are floats, whose doubles would be written with more digits
 */
record ParquetColumn(double[] numbers, @Nullable String[] texts, Map<Integer, BigDecimal> exact, boolean single) {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    static ParquetColumn read(ColumnReader reader, int rows) {
        PrimitiveType type = reader.getDescriptor().getPrimitiveType();
        ParquetColumn column = new ParquetColumn(
                new double[rows],
                new String[rows],
                new HashMap<>(),
                type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FLOAT);
        int present = reader.getDescriptor().getMaxDefinitionLevel();
        for (int row = 0; row < rows; row++) {
            if (reader.getCurrentDefinitionLevel() < present) {
                column.numbers[row] = Double.NaN;
            } else {
                column.decode(reader, type, row);
            }
            reader.consume();
        }
        return column;
    }

    /** Returns whether the cell holds anything. */
    boolean feed(int row, int column, RowSink sink) {
        String text = texts[row];
        if (text == null) {
            sink.number(column, numbers[row]);
            if ((single || !exact.isEmpty()) && sink.need(column) == RowSink.Need.WRITTEN) {
                char[] digits = digits(row).toCharArray();
                sink.written(column, digits, 0, digits.length);
            }
            return !Double.isNaN(numbers[row]);
        }
        sink.text(column, text.toCharArray(), 0, text.length());
        return !text.isEmpty();
    }

    String text(int row) {
        String text = texts[row];
        return text == null ? Numbers.toText(numbers[row]) : text;
    }

    private String digits(int row) {
        BigDecimal number = exact.get(row);
        return number != null
                ? number.toPlainString()
                : single && !Double.isNaN(numbers[row]) ? Decimals.plain((float) numbers[row]) : text(row);
    }

    private void put(int row, BigDecimal number) {
        numbers[row] = number.doubleValue();
        exact.put(row, number);
    }

    private void decode(ColumnReader reader, PrimitiveType type, int row) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        switch (type.getPrimitiveTypeName()) {
            case DOUBLE -> numbers[row] = reader.getDouble();
            case FLOAT -> numbers[row] = reader.getFloat();
            case BOOLEAN -> texts[row] = reader.getBoolean() ? "True" : "False";
            case INT32 ->
                whole(
                        isUnsigned(logical) ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger(),
                        logical,
                        row);
            case INT64 -> whole(reader.getLong(), logical, row);
            case INT96 -> {
                ByteBuffer bytes = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
                texts[row] = Instant.EPOCH
                        .plusNanos(bytes.getLong())
                        .plus(bytes.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
                        .toString();
            }
            case BINARY, FIXED_LEN_BYTE_ARRAY -> {
                if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
                    put(row, new BigDecimal(new BigInteger(reader.getBinary().getBytes()), decimal.getScale()));
                } else if (logical instanceof LogicalTypeAnnotation.Float16LogicalTypeAnnotation) {
                    texts[row] = type.stringifier().stringify(reader.getBinary());
                } else {
                    texts[row] = Cells.strip(reader.getBinary().toStringUsingUTF8());
                }
            }
        }
    }

    private void whole(long value, @Nullable LogicalTypeAnnotation logical, int row) {
        switch (logical) {
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time ->
                texts[row] = Instant.EPOCH
                        .plus(value, ChronoUnit.valueOf(time.getUnit().name()))
                        .toString();
            case LogicalTypeAnnotation.DateLogicalTypeAnnotation _ ->
                texts[row] = LocalDate.ofEpochDay(value).toString();
            case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal ->
                put(row, BigDecimal.valueOf(value, decimal.getScale()));
            case null, default -> {
                numbers[row] = (double) value + (value < 0 && isUnsigned(logical) ? 0x1p64 : 0);
                if (Math.abs(numbers[row]) >= Numbers.EXACT) {
                    exact.put(
                            row,
                            value < 0 && isUnsigned(logical)
                                    ? new BigDecimal(Long.toUnsignedString(value))
                                    : BigDecimal.valueOf(value));
                }
            }
        }
    }

    private static boolean isUnsigned(@Nullable LogicalTypeAnnotation logical) {
        return logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer && !integer.isSigned();
    }
}
