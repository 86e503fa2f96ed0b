package mandelbrot.internal.explain.measure;

import java.util.List;
import mandelbrot.internal.explain.measure.Site.Activity;
import org.jspecify.annotations.Nullable;

/**
 * The events of one recorded run that matter here. Times are seconds since its main class was
 * loaded.
 *
 * @param end when the JVM began to shut down
 */
record Recording(
    double end,
    double lastByte,
    List<Life> threads,
    List<Sample> samples,
    List<Wait> waits,
    List<Pause> pauses,
    List<Allocation> allocations) {

  /**
   * One of the program's threads.
   *
   * @param origin the line that started it, if one of the program's own did
   */
  record Life(long id, String name, double start, double end, @Nullable Line origin) {
    boolean isMain() {
      return name.equals("main");
    }
  }

  /**
   * Where a running thread was at one moment.
   *
   * @param site null if no code of the program's own was on its stack
   * @param methods those of the program's own on its stack, from the innermost, as Type.method
   */
  record Sample(
      double time, long thread, @Nullable Site site, boolean inNative, List<String> methods) {}

  /**
   * A time in which a thread did not run.
   *
   * @param site of a sleep or a wait for a lock; null if it waited for another thread's work
   */
  record Wait(double start, double end, long thread, @Nullable Site site) {
    boolean isForLock() {
      return site != null && site.activity() == Activity.WAITING_FOR_LOCK;
    }
  }

  /**
   * A time in which the collector had stopped all threads.
   *
   * @param site where the program asked for that; null if allocation caused it
   */
  record Pause(double start, double end, @Nullable Site site) {}

  /**
   * The bytes for which one sampled allocation stands.
   *
   * @param vector whether it was inside the Vector API, which allocates until it is compiled
   */
  record Allocation(double time, Line line, double bytes, boolean vector) {}
}
