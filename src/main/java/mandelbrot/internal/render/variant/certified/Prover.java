package mandelbrot.internal.render.variant.certified;

/**
 * Decides tiles, and finds the pixels of those that stay undecided. An instance serves one thread.
 */
interface Prover {
  /** The tiles that are decided together. */
  int TILES = 8;

  /**
   * A bit for each tile, the leftmost lowest. A tile that has neither is white.
   *
   * @param steadySteps how long rounding is known to have little effect in the undecided tiles
   */
  record Verdicts(int black, int undecided, int steadySteps) {}

  /** Decides a row of discs, as {@link TileProof} would. The first has its centre at (cr, ci). */
  Verdicts decide(double cr, double ci, double spacing, double radius);

  /** Finds the pixels of those cells, whose top is row y. */
  void iterate(Cells cells, int y);

  /** A prover like this one, for another thread. */
  Prover copy();
}
