package mandelbrot.internal.render;

/** One picture, cut into bands of whole rows that can be painted in any order, on any thread. */
public interface Bands {
  /** Paints bands for one thread, so it can keep scratch space. */
  interface Painter {
    /** Overwrites the start of {@code band} with rows {@code first} up to {@code end}. */
    void paint(int first, int end, byte[] band);
  }

  /** The height of the highest band. */
  int maxRows();

  /** The row after the band that starts at {@code first}. It may lie past the picture's end. */
  default int end(int first) {
    return first + maxRows();
  }

  /** Called once on each thread, before it takes a band. */
  Painter painter();
}
