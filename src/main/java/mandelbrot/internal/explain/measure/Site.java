package mandelbrot.internal.explain.measure;

/**
 * A line, and what a thread does there.
 *
 * @param callee the method outside the program that it is in, such as Math.hypot; else empty
 * @param beforeMain whether it runs for the static initialiser of the main class
 */
public record Site(Line line, Activity activity, String callee, boolean beforeMain) {
  /** What time is spent on. */
  public enum Activity {
    COMPUTING,
    CALLING,
    ALLOCATING,
    COLLECTING,
    WRITING,
    SLEEPING,
    WAITING_FOR_LOCK
  }

  /** The callee of a collection that the program has asked for. */
  public static final String SYSTEM_GC = "System.gc";

  /** Whether the recording may overstate it, since the call had to be made slower to be seen. */
  public boolean isSlowedToBeSeen() {
    return Recorder.isUnseen(callee);
  }

  Site doing(Activity other) {
    return new Site(line, other, "", beforeMain);
  }
}
