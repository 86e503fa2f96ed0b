package mandelbrot.internal.render.variant;

import java.io.IOException;
import java.nio.ByteBuffer;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Renderer;

/**
 * The contract, written plainly: one pixel after another, each iterated until it escapes.
 *
 * <p>Start reading here. Every other variant writes these bytes, and removes one reason why this is
 * slow: it uses one core, each step waits for the one before, and each instruction handles one
 * number.
 */
record SingleThreaded(int size) implements Renderer {
  @Override
  public void render(Sink raster) throws IOException {
    double[] cr = Plane.realParts(size);
    byte[] row = new byte[Pbm.rowBytes(size)];
    for (int y = 0; y < size; y++) {
      Renderer.stopIfInterrupted();
      paintRow(cr, Plane.imaginary(y, size), row);
      raster.write(ByteBuffer.wrap(row));
    }
  }

  static void paintRow(double[] cr, double ci, byte[] row) {
    for (int column = 0; column < row.length; column++) {
      row[column] = eightPixels(cr, 8 * column, ci);
    }
  }

  private static byte eightPixels(double[] cr, int first, double ci) {
    int bits = 0;
    for (int x = first; x < first + 8; x++) {
      bits = bits << 1 | (Plane.isBlack(cr[x], ci) ? 1 : 0);
    }
    return (byte) bits;
  }
}
