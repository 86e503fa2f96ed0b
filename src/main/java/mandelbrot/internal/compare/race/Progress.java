package mandelbrot.internal.compare.race;

/** Hears how far long work has come. */
public interface Progress {
  /** {@code done} runs from 0 to 1. */
  void update(double done, String doing);

  /** Something makes the results less exact than usual. It may be said many times. */
  default void warn(String warning) {}
}
