package mandelbrot.internal.explain.measure;

import java.util.List;
import java.util.Optional;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * All that was measured of a program whose picture is right.
 *
 * @param run a typical run without the recorder
 * @param start the seconds of a run with next to nothing to draw, if that was measured
 * @param inside what the recording shows; null if there is none
 * @param whyNoRecording the end of a sentence; empty if there is one
 * @param rivals our own variants, from the plain loop up; none if the run is too short to tell
 * @param load the share of the CPUs that other processes took, if the machine was busy; else 0
 * @param kept the files that {@code --keep} saved
 */
public record Evidence(
    Entry entry,
    int cores,
    Run run,
    @Nullable Double start,
    @Nullable Inside inside,
    String whyNoRecording,
    List<Rival> rivals,
    double load,
    List<String> kept) {

  /** A process that is shorter than this, its JVM's start aside, shows mostly noise. */
  static final double SHORTEST_SECONDS = 0.03;

  /**
   * One run as it is seen from outside. Times are seconds since its process started.
   *
   * @param main when the JVM had loaded its main class; 0 if that is not known
   * @param paused for how long the collector stopped all its threads; 0 if that is not known
   */
  public record Run(Usage usage, double main, double firstByte, double lastByte, double paused) {
    public double seconds() {
      return usage.wallSeconds();
    }

    public boolean isTooShort() {
      return seconds() - main < SHORTEST_SECONDS;
    }
  }

  /**
   * What is known of a Java program from within.
   *
   * @param compiled when the JIT had optimised its inner loop in the typical run; null for never
   */
  public record Inside(Profile profile, @Nullable Double compiled, SourceLines sources) {}

  /**
   * One of our variants at the same size.
   *
   * @param scaled whether it drew a smaller picture, from which its figures follow by the pixels
   */
  public record Rival(Variant variant, double seconds, double cpuSeconds, boolean scaled) {}

  public boolean isBusy() {
    return load > 0;
  }

  public Optional<Rival> rival(Variant variant) {
    return rivals.stream().filter(one -> one.variant.equals(variant)).findFirst();
  }
}
