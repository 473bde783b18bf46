package org.sluice.cascade.filter;

import java.util.Arrays;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/** Some rows of a dataset, copied into tiles that stay in the cache while a whole network scores them. */
public final class TiledRows {
    static final int TILE = FilterKernel.TILE;

    private final Dataset source;
    private final int[] indices;
    private final float[][] tiles;

    /** The rows at {@code indices} of a dense dataset. */
    public TiledRows(Dataset source, int[] indices) {
        this.source = source;
        this.indices = indices;
        float[][] columns = source.columns();
        tiles = new float[(indices.length + TILE - 1) / TILE][];
        Arrays.setAll(tiles, tile -> gather(columns, indices, tile * TILE));
    }

    public int size() {
        return indices.length;
    }

    /** The index in the source of the row at this position. */
    public int index(int position) {
        return indices[position];
    }

    /** The same rows as a view of their source. */
    public Dataset dataset() {
        return source.select(indices);
    }

    float[][] tiles() {
        return tiles;
    }

    private static float[] gather(float[][] columns, int[] indices, int from) {
        float[] tile = new float[columns.length * TILE];
        int count = Math.min(TILE, indices.length - from);
        boolean adjacent = Indices.where(count, i -> indices[from + i] == indices[from] + i).length == count;
        for (int feature = 0; feature < columns.length; feature++) {
            float[] column = columns[feature];
            if (adjacent) {
                System.arraycopy(column, indices[from], tile, feature * TILE, count);
            } else {
                for (int i = 0; i < count; i++) {
                    tile[feature * TILE + i] = column[indices[from + i]];
                }
            }
        }
        return tile;
    }
}
