package mandelbrot.internal.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.RowSink;
import org.jspecify.annotations.Nullable;

/**
 * Holds an output's rows against the reference's as those are rendered, under every {@link Packing}
 * at once. It keeps only counts and a small picture, whatever the size.
 */
final class Comparison extends RowSink {
  /** A packing that has this many more wrong pixels than the right one is not worth following. */
  private static final long HOPELESS = 100_000;

  private static final class OutOfRows extends IOException {}

  private final Raster raster;
  private final byte[] got;
  private final Tally asWritten;
  private final List<Tally> guesses = new ArrayList<>();
  private final DiffPicture picture;

  private Comparison(Raster raster, int size) {
    super(size);
    this.raster = raster;
    got = new byte[Pbm.rowBytes(size)];
    asWritten = new Tally(Packing.RIGHT, size);
    for (Packing packing : Packing.values()) {
      if (packing != Packing.RIGHT) {
        guesses.add(new Tally(packing, size));
      }
    }
    picture = new DiffPicture(size);
  }

  /** Renders no further than the output goes, so a short file that claims a huge size is cheap. */
  static Comparison of(Raster raster, int size, Reference reference) throws IOException {
    Comparison comparison = new Comparison(raster, size);
    try {
      if (raster.next(comparison.got)) {
        reference.render(size, comparison);
      }
      return comparison;
    } catch (OutOfRows e) {
      return comparison;
    }
  }

  @Override
  protected void row(int y, byte[] expected) throws IOException {
    picture.add(y, asWritten.add(y, got, expected), expected);
    for (int i = guesses.size() - 1; i >= 0; i--) {
      guesses.get(i).add(y, got, expected);
      if (guesses.get(i).pixels() > asWritten.pixels() + HOPELESS) {
        guesses.remove(i);
      }
    }
    if (!raster.next(got)) {
      throw new OutOfRows();
    }
  }

  /** What is wrong, under the packing that explains the most. */
  List<String> findings() {
    Tally best = asWritten;
    for (Tally guess : guesses) {
      if (guess.isFarBetterThan(asWritten) && guess.pixels() < best.pixels()) {
        best = guess;
      }
    }
    return best.findings();
  }

  /** Null if a viewer would show no wrong pixel. */
  @Nullable DiffPicture diff() {
    return asWritten.pixels() > 0 ? picture : null;
  }
}
