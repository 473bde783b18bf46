package org.sluice.pipelines.table.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Source;
import org.xerial.snappy.Snappy;

/**
 * Decompressors without state. Parquet's own factory shares a stateful one among the columns, which are decoded side by
 * side, and asks for all of Hadoop for gzip.
 */
final class ParquetCodecs implements CompressionCodecFactory {
    private final Source source;

    ParquetCodecs(Source source) {
        this.source = source;
    }

    private interface Codec extends BytesInputDecompressor {
        byte[] unpack(byte[] packed, int size) throws IOException;

        @Override
        default BytesInput decompress(BytesInput packed, int size) throws IOException {
            byte[] page = unpack(packed.toInputStream().readNBytes((int) packed.size()), size);
            if (page.length != size) {
                throw new IOException("a page has the wrong size");
            }
            return BytesInput.from(page);
        }

        @Override
        default void decompress(ByteBuffer packed, int packedSize, ByteBuffer output, int size) throws IOException {
            output.put(decompress(BytesInput.from(packed.slice().limit(packedSize)), size)
                    .toInputStream()
                    .readAllBytes());
        }

        @Override
        default void release() {}
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        Codec codec = switch (name) {
            case UNCOMPRESSED -> (packed, size) -> packed;
            case SNAPPY ->
                (packed, size) -> Snappy.uncompressedLength(packed) == size ? Snappy.uncompress(packed) : new byte[0];
            case ZSTD -> Zstd::decompress;
            case GZIP -> ParquetCodecs::gunzip;
            case LZ4_RAW -> ParquetCodecs::unpackLz4;
            default ->
                throw new InputException(source.name() + " is packed with " + name
                        + ". Save it with Snappy, Zstandard, gzip, LZ4 or no compression.");
        };
        return codec;
    }

    private static byte[] gunzip(byte[] packed, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return in.readNBytes(size);
        }
    }

    private static byte[] unpackLz4(byte[] packed, int size) {
        byte[] page = new byte[size];
        return new Lz4JavaDecompressor().decompress(packed, 0, packed.length, page, 0, size) == size
                ? page
                : new byte[0];
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        throw new UnsupportedOperationException("Sluice writes no Parquet");
    }

    @Override
    public void release() {}
}
