package mandelbrot.internal.variant.certified;

/** What is proved about every pixel of a tile. */
enum Verdict {
  BLACK(0x10),
  WHITE(0x01),
  UNDECIDED(0);

  /**
   * The verdicts of up to four tiles fit an int, each as this shifted left by the tile's number.
   */
  final int bit;

  Verdict(int bit) {
    this.bit = bit;
  }

  static Verdict at(int verdicts, int tile) {
    int bits = verdicts >> tile;
    return (bits & WHITE.bit) != 0 ? WHITE : (bits & BLACK.bit) != 0 ? BLACK : UNDECIDED;
  }
}
