package mandelbrot.internal.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import mandelbrot.Contract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import org.junit.jupiter.api.Test;

class TileTest {
  @Test
  void anArrayTileIsRightWhateverCameBefore() {
    assertThat(wrongTiles(Tiles.ARRAYS.create())).isZero();
  }

  @Test
  void aVectorTileIsRightWhateverCameBefore() throws UnavailableException {
    assertThat(wrongTiles(Tiles.vectors(Log.SILENT).create())).isZero();
  }

  /** Tiles of any height at unrelated places, so that each meets a bad guess and stale state. */
  static int wrongTiles(Tile tile) {
    Random random = new Random(5);
    int wrong = 0;
    for (int strip = 0; strip < 100; strip++) {
      double[] ci = near(random.nextDouble(-1, 1), random.nextInt(Tile.MAX_ROWS) + 1, random);
      tile.setRows(ci, ci.length);
      for (int k = 0; k < 20; k++) {
        double[] cr = near(random.nextDouble(-1.45, 0.45), 8 * tile.columns(), random);
        byte[] expected = new byte[tile.columns() * ci.length];
        for (int x = 0; x < cr.length; x++) {
          for (int y = 0; y < ci.length; y++) {
            expected[x / 8 * ci.length + y] |= Contract.isBlack(cr[x], ci[y]) ? 0x80 >> x % 8 : 0;
          }
        }
        byte[] bytes = new byte[expected.length];
        if (tile.iterate(cr, 0)) {
          for (int column = 0; column < tile.columns(); column++) {
            tile.copyColumn(column, bytes, column * ci.length, 1);
          }
        }
        wrong += Arrays.equals(bytes, expected) ? 0 : 1;
      }
    }
    return wrong;
  }

  private static double[] near(double centre, int count, Random random) {
    return random.doubles(count, centre - 0.02, centre + 0.02).toArray();
  }
}
