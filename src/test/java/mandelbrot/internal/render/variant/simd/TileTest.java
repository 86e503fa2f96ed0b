package mandelbrot.internal.render.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.KernelContract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import org.junit.jupiter.api.Test;

class TileTest {
  private static final int SIZE = 9001;

  @Test
  void anArrayTileIsRightWhateverCameBefore() {
    assertThat(KernelContract.wrongBytes(new ArrayTile(Plane.realParts(SIZE)), SIZE, 1000))
        .isZero();
  }

  @Test
  void aVectorTileIsRightWhateverCameBefore() throws UnavailableException {
    assertThat(KernelContract.wrongBytes(VectorGate.kernel(SIZE, Log.SILENT), SIZE, 1000)).isZero();
  }
}
