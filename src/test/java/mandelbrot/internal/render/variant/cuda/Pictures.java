package mandelbrot.internal.render.variant.cuda;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Renderer;

/** Rasters to compare: those that the contract defines, and those that a renderer draws. */
final class Pictures {
  private Pictures() {}

  static byte[] expected(int size) {
    return expected(size, 0, size);
  }

  static byte[] expected(int size, int firstRow, int rows) {
    byte[] raster = new byte[rows * Pbm.rowBytes(size)];
    for (int row = 0; row < rows; row++) {
      for (int x = 0; x < size; x++) {
        if (Plane.isBlack(Plane.real(x, size), Plane.imaginary(firstRow + row, size))) {
          raster[row * Pbm.rowBytes(size) + x / 8] |= (byte) Pbm.bit(x);
        }
      }
    }
    return raster;
  }

  static byte[] drawnBy(Renderer renderer) throws IOException {
    ByteArrayOutputStream raster = new ByteArrayOutputStream();
    renderer.render(new StreamSink(raster));
    return raster.toByteArray();
  }
}
