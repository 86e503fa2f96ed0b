package mandelbrot.internal.cli.console;

import java.io.IOException;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.RowSink;
import mandelbrot.internal.render.Renderer;

/** What a terminal gets instead of binary: a small picture in text, and a hint. */
public final class Preview {
  /** With two rows to a line, this and the hint fit on a 24-line screen. */
  private static final int MAX_SIZE = 42;

  /** For neither pixel, the upper, the lower and both. */
  private static final String GLYPHS = " '.#";

  private Preview() {}

  public static int size(int requested) {
    return Math.min(requested, MAX_SIZE);
  }

  /** The renderer must have been opened for {@link #size}. */
  public static String of(Renderer renderer, int requested) throws IOException {
    int size = size(requested);
    int[][] cells = new int[(size + 1) / 2][size];
    renderer.render(
        new RowSink(size) {
          @Override
          protected void row(int y, byte[] bits) {
            for (int x = 0; x < size; x++) {
              cells[y / 2][x] |= (bits[x / 8] & Pbm.bit(x)) == 0 ? 0 : 1 << (y % 2);
            }
          }
        });
    StringBuilder text = new StringBuilder();
    for (int[] line : cells) {
      for (int cell : line) {
        text.append(GLYPHS.charAt(cell));
      }
      text.append(System.lineSeparator());
    }
    return text
        + "A preview. To save the picture at N="
        + requested
        + ", add -o out.png or > out.pbm";
  }
}
