package mandelbrot.internal.explain.measure;

import java.util.List;
import mandelbrot.internal.explain.measure.Site.Activity;
import org.jspecify.annotations.Nullable;

/**
 * Where a program's time goes, in seconds of a run on a quiet machine and without the recorder.
 *
 * @param seconds of that whole process
 * @param costs from the largest
 * @param lingering the seconds after its last byte in which it did nothing
 * @param lastThread the one that ended last, unless that is the main one
 * @param lockWaits how often a thread had to wait for a lock
 * @param workers for each thread that worked, the seconds for which it ran, from the least
 * @param busyCores how many its threads used on average, while any ran
 * @param allocatedBytes without those that the Vector API allocates only until it is compiled
 * @param allocatesVectors whether most of what it allocates is inside that API
 * @param innerLoop the method that most samples were in, and its callers, as Type.method
 */
public record Profile(
    double seconds,
    List<Cost> costs,
    double lingering,
    @Nullable LastThread lastThread,
    long lockWaits,
    List<Double> workers,
    double busyCores,
    double allocatedBytes,
    boolean allocatesVectors,
    List<String> innerLoop) {

  /**
   * What one site costs.
   *
   * @param seconds of wall time
   * @param coreSeconds of all cores together; 0 for waiting
   */
  public record Cost(Site site, double seconds, double coreSeconds) {}

  /** A thread, and the line that started it if that is known. */
  public record LastThread(String name, @Nullable Line origin) {}

  /** Those in the static initialiser of the main class, from the largest. */
  public List<Cost> beforeMain() {
    return costs.stream().filter(cost -> cost.site.beforeMain()).toList();
  }

  /** Those of one kind, from the largest. */
  public List<Cost> of(Activity... activities) {
    return costs.stream()
        .filter(cost -> List.of(activities).contains(cost.site.activity()))
        .toList();
  }
}
