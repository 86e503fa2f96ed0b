package mandelbrot.internal.variant.simd;

import java.io.IOException;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.image.Sink;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.Renderer;

/**
 * Moves a {@link Tile} over the whole picture, strip by strip, on all cores. With an {@link
 * ArrayTile} this is {@code auto-vectorised}, and with a {@link VectorTile} it is {@code vector}.
 */
public final class TileRenderer implements Renderer {
  private final int size;
  private final int threads;
  private final Tiles tiles;

  /** For a picture of that size. */
  public TileRenderer(int size, int threads, Tiles tiles) {
    this.size = size;
    this.threads = threads;
    this.tiles = tiles;
  }

  @Override
  public void render(Sink raster) throws IOException {
    BandScheduler.render(size, threads, new Strips(), raster);
  }

  private final class Strips implements Bands {
    private final double[] cr = Plane.realParts(size);

    @Override
    public int maxRows() {
      return BandScheduler.affordableRows(size, threads, Tile.MAX_ROWS, 4);
    }

    @Override
    public Painter painter() {
      return new StripPainter(cr);
    }
  }

  private final class StripPainter implements Bands.Painter {
    private final Tile tile = tiles.create();
    private final int rowBytes = Pbm.rowBytes(size);
    private final byte[] whiteRow = new byte[rowBytes];
    private final double[] ci = new double[Tile.MAX_ROWS];
    private final double[] cr;

    StripPainter(double[] cr) {
      this.cr = cr;
    }

    @Override
    public void paint(int first, int end, byte[] band) {
      for (int y = first; y < end; y++) {
        ci[y - first] = Plane.imaginary(y, size);
        System.arraycopy(whiteRow, 0, band, (y - first) * rowBytes, rowBytes);
      }
      tile.setRows(ci, end - first);
      for (int left = 0; left < rowBytes; left += tile.columns()) {
        if (tile.iterate(cr, 8 * left)) {
          for (int column = 0; column < Math.min(tile.columns(), rowBytes - left); column++) {
            tile.copyColumn(column, band, left + column, rowBytes);
          }
        }
      }
    }
  }
}
