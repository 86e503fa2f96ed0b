package mandelbrot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Renderer;

/** Pictures for tests. The reference is written from the contract, and shares no product code. */
public final class Contract {
  private Contract() {}

  public static boolean isBlack(double cr, double ci) {
    double zr = 0;
    double zi = 0;
    for (int step = 0; step < 50; step++) {
      double next = (zr * zr - zi * zi) + cr;
      zi = (2.0 * zr) * zi + ci;
      zr = next;
      if (zr * zr + zi * zi > 4.0) {
        return false;
      }
    }
    return true;
  }

  public static byte[] reference(int n) {
    byte[] header = ("P4\n" + n + " " + n + "\n").getBytes(US_ASCII);
    int rowBytes = (n + 7) / 8;
    byte[] file = Arrays.copyOf(header, header.length + n * rowBytes);
    for (int y = 0; y < n; y++) {
      for (int x = 0; x < n; x++) {
        if (isBlack((2.0 * x) / n - 1.5, (2.0 * y) / n - 1.0)) {
          file[header.length + y * rowBytes + x / 8] |= (byte) (0x80 >> (x % 8));
        }
      }
    }
    return file;
  }

  public static byte[] of(Renderer renderer, int size) throws IOException {
    try (renderer) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      renderer.renderPbm(size, new StreamSink(out));
      return out.toByteArray();
    }
  }
}
