package mandelbrot.internal.compare.race;

/** Receives the progress of long work. */
public interface Progress {
  /** {@code done} runs from 0 to 1. */
  void update(double done, String doing);

  /** Something makes the results less exact than usual. The same warning may come many times. */
  default void warn(String warning) {}
}
