package org.sluice.pipelines.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's own codecs, and the JDK's gzip where Parquet would ask for all of Hadoop. */
final class ParquetCodecs extends CodecFactory {
    ParquetCodecs() {
        super(new PlainParquetConfiguration(), 0);
    }

    @Override
    @SuppressWarnings("deprecation") // The factory's own return type.
    protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
        if (codec != CompressionCodecName.GZIP) {
            return super.createDecompressor(codec);
        }
        return new BytesDecompressor() {
            @Override
            public BytesInput decompress(BytesInput packed, int size) throws IOException {
                try (InputStream in = new GZIPInputStream(packed.toInputStream())) {
                    return BytesInput.from(in.readNBytes(size));
                }
            }

            @Override
            public void decompress(ByteBuffer packed, int packedSize, ByteBuffer output, int size) throws IOException {
                output.put(decompress(BytesInput.from(packed.slice().limit(packedSize)), size)
                        .toInputStream()
                        .readAllBytes());
            }

            @Override
            public void release() {}
        };
    }
}
