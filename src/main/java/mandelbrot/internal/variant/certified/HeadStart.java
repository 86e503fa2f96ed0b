package mandelbrot.internal.variant.certified;

import java.util.concurrent.atomic.AtomicBoolean;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.simd.Tiles;
import mandelbrot.internal.variant.simd.VectorGate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tiles for one render. The vector kernel takes a while to compile, and proofs do not
 * need it: so the first thread to ask waits for it, and the others can get on with those.
 */
final class HeadStart {
  /**
   * The boundary's pixels grow as size^1.5. From this much of that for each core, they repay even a
   * slow start of the Vector API.
   */
  private static final double ENOUGH_BOUNDARY = 1.5e6;

  /** A smaller picture does not repay even a quick one. */
  private static final int SMALLEST = 2000;

  /** From here on the proofs repay compiling them for vectors as well. */
  private static final int SMALLEST_FOR_PROOFS = 40_000;

  private final int size;
  private final Settings settings;
  private final AtomicBoolean asked = new AtomicBoolean();
  private volatile @Nullable Tiles tiles;

  HeadStart(int size, Settings settings) {
    this.size = size;
    this.settings = settings;
  }

  /** Whether another thread is still choosing. If none has begun, the caller is to. */
  boolean lasts() {
    return asked.getAndSet(true) && tiles == null;
  }

  synchronized Tiles tiles() {
    Tiles chosen = tiles != null ? tiles : choose();
    tiles = chosen;
    return chosen;
  }

  private Tiles choose() {
    try {
      if (settings.allows(Source.SIMD) && vectorsPay()) {
        Tiles vectors = Tiles.vectors(settings.log());
        if (size >= SMALLEST_FOR_PROOFS) {
          ProofGate.knock(settings.log());
        }
        return vectors;
      }
    } catch (UnavailableException e) {
      settings.log().stage("passed over the Vector API: " + e.getMessage());
    }
    settings.log().stage("chose the array loops");
    return Tiles.ARRAYS;
  }

  private boolean vectorsPay() {
    return size * Math.sqrt(size) / settings.cores() >= ENOUGH_BOUNDARY
        || (size >= SMALLEST && VectorGate.opensQuickly());
  }
}
