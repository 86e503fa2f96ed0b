package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.certified.TileProof.Colour;
import mandelbrot.internal.render.variant.simd.Tile;

/** Where machine code cannot run: proves one tile at a time, and iterates with an exact kernel. */
@JitHint(QUICK)
record JavaProver(int size, Tile kernel) implements Prover {
  @Override
  public Verdicts decide(double cr, double ci, double spacing, double radius) {
    int black = 0, undecided = 0;
    for (int tile = 0; tile < TILES; tile++) {
      Colour colour = TileProof.decide(cr + tile * spacing, ci, radius);
      black |= colour == Colour.BLACK ? 1 << tile : 0;
      undecided |= colour == Colour.UNDECIDED ? 1 << tile : 0;
    }
    return new Verdicts(black, undecided, 0);
  }

  /** A mirror image shares its row's pixels if their imaginary parts are exact negatives. */
  @Override
  public void iterate(Cells cells, int y) {
    int[] columns = Arrays.copyOf(cells.columns, cells.count);
    long[] pixels = cells.pixels, mirrorPixels = cells.mirrorPixels;
    double[] ci = new double[16];
    int[] start = new int[8], mirrorStart = new int[8];
    int rows = 0;
    for (int row = 0; row < 8; row++) {
      start[row] = rows * columns.length;
      ci[rows++] = Plane.imaginary(y + row, size);
      double mirrorCi = Plane.imaginary(size - (y + row), size);
      if (mirrorCi != -ci[rows - 1]) {
        ci[rows++] = mirrorCi;
      }
      mirrorStart[row] = (rows - 1) * columns.length;
    }
    byte[] bytes = new byte[rows * columns.length];
    kernel.iterate(columns, Arrays.copyOf(ci, rows), bytes);
    for (int i = 0; i < columns.length; i++) {
      for (int row = 0; row < 8; row++) {
        pixels[i] = pixels[i] << 8 | (bytes[start[row] + i] & 0xff);
        mirrorPixels[i] = mirrorPixels[i] << 8 | (bytes[mirrorStart[row] + i] & 0xff);
      }
    }
  }

  @Override
  public Prover copy() {
    return new JavaProver(size, kernel.copy());
  }
}
