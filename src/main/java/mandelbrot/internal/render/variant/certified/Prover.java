package mandelbrot.internal.render.variant.certified;

/** Decides a batch of tiles, as {@link TileProof} would. An instance serves one thread. */
interface Prover {
  /** What is proved about every pixel of a tile. */
  enum Colour {
    BLACK,
    WHITE,
    UNDECIDED
  }

  /** The most tiles in a batch. */
  int BATCH = 256;

  /** Where each edge of the first tile lies in an array of edges. Those of the others follow. */
  int MIN_CR = 0, MAX_CR = BATCH, MIN_CI = 2 * BATCH, MAX_CI = 3 * BATCH;

  /** Gives the first {@code count} tiles their colours. */
  void decide(double[] edges, int count, Colour[] colours);

  /** A prover like this one, for another thread. */
  Prover copy();
}
