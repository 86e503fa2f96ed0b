package mandelbrot.internal.variant.certified;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LT;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.variant.simd.WarmUp;

/**
 * {@link TileProof} for four tiles at once, one in each lane of a vector. It has the same
 * operations in the same order, and so the same verdicts. An instance serves one thread.
 */
final class VectorProof implements WarmUp.Kernel {
  private static final VectorSpecies<Double> S = DoubleVector.SPECIES_256;

  /** A cast to this tells the JIT the class of a vector that a loop has made. */
  private static final Class<? extends DoubleVector> TYPE = DoubleVector.zero(S).getClass();

  private static final DoubleVector ROUNDING = DoubleVector.broadcast(S, TileProof.ROUNDING);

  private static final int CR = 0, CI = 4, RADIUS = 8, DOOMED = 12, TWO = 16;

  /** Each part has a value for every lane. */
  private final double[] discs = new double[TWO + 4];

  VectorProof() {
    Arrays.fill(discs, TWO, TWO + 4, 2);
  }

  void set(int lane, double minCr, double maxCr, double minCi, double maxCi) {
    double cr = (minCr + maxCr) / 2;
    double ci = (minCi + maxCi) / 2;
    double radius = TileProof.radius(maxCr - minCr, maxCi - minCi);
    discs[CR + lane] = cr;
    discs[CI + lane] = ci;
    discs[RADIUS + lane] = radius;
    discs[DOOMED + lane] = TileProof.doomedRadius(cr, ci, radius);
  }

  /** The four verdicts, as {@link Verdict#at} reads them. */
  int decide() {
    return lanesDecided(Plane.STEPS);
  }

  @Override
  public void practise(int steps) {
    lanesDecided(steps);
  }

  /** A lane where the scalar proof would have returned runs on, but is no longer open. */
  private int lanesDecided(int steps) {
    DoubleVector cr = fromArray(S, discs, CR), ci = fromArray(S, discs, CI);
    DoubleVector radius = fromArray(S, discs, RADIUS), two = fromArray(S, discs, TWO);
    DoubleVector zr = cr, zi = ci;
    DoubleVector ur = radius, ui = DoubleVector.zero(S);
    DoubleVector e = ui;
    long open = 0b1111, white = 0;
    for (int step = 1; ; step++) {
      zr = TYPE.cast(zr);
      zi = TYPE.cast(zi);
      ur = TYPE.cast(ur);
      ui = TYPE.cast(ui);
      e = TYPE.cast(e);
      DoubleVector zr2 = zr.mul(zr), zi2 = zi.mul(zi);
      DoubleVector z = zr2.add(zi2).sqrt();
      DoubleVector u2 = ur.mul(ur).add(ui.mul(ui));
      DoubleVector spread = u2.sqrt().add(e).add(ROUNDING);
      DoubleVector escape =
          fromArray(S, discs, step + TileProof.DOOM_STEPS <= steps ? DOOMED : TWO);
      white |= open & z.sub(spread).compare(GT, escape).toLong();
      open &= ~white;
      // One branch for both ways out, since the warm-up takes only the first.
      if ((step == steps ? 0 : open) == 0) {
        long black = open & z.add(spread).compare(LT, two).toLong();
        return (int) (white * Verdict.WHITE.bit | black * Verdict.BLACK.bit);
      }
      DoubleVector roughU = ur.abs().add(ui.abs());
      open &= ~roughU.add(e).compare(GT, two).toLong();
      e = e.mul(two.mul(z.add(roughU)).add(e)).add(u2.add(ROUNDING));
      DoubleVector twoZr = zr.add(zr), twoZi = zi.add(zi);
      DoubleVector nextUr = twoZr.mul(ur).sub(twoZi.mul(ui)).add(radius);
      ui = twoZr.mul(ui).add(twoZi.mul(ur));
      ur = nextUr;
      zi = twoZr.mul(zi).add(ci);
      zr = zr2.sub(zi2).add(cr);
    }
  }
}
