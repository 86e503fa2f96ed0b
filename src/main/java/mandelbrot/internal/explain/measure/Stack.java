package mandelbrot.internal.explain.measure;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import mandelbrot.internal.explain.measure.Site.Activity;
import org.jspecify.annotations.Nullable;

/**
 * A recorded stack, split where the program's own code calls out.
 *
 * @param outside the frames above the program's innermost line, from the top
 * @param own the frames of the program's own, from the innermost; none if it has no part in this
 * @param initialising whether the thread is in the static initialiser of the main class
 */
record Stack(List<Line> outside, List<Line> own, boolean initialising) {
  private static final Pattern JDK = Pattern.compile("(javax?|jdk|sun|com\\.sun)\\..*");
  private static final Pattern VECTOR_API =
      Pattern.compile("jdk\\.(incubator|internal\\.vm)\\.vector\\..*");

  /** Compiled code has one instruction for these, so they are no calls to speak of. */
  private static final Pattern ARITHMETIC =
      Pattern.compile("Math\\.(fma|abs|sqrt|min|max)|(Double|Float)\\.\\w*Bits\\w*|Buffer\\.\\w+");

  /** The streams and channels that end in a system call. */
  private static final Pattern OUTPUT =
      Pattern.compile(
          "java\\.io\\.(?!ByteArray|String|CharArray)\\w*(OutputStream|PrintStream|Writer)|sun\\.nio\\.ch\\..*|java\\.nio\\.channels\\..*");

  private static final Pattern LOCKING =
      Pattern.compile("\\w*Lock(\\$\\w+)?\\.(lock\\w*|tryLock|writeLock|readLock)");

  static boolean isJdk(String type) {
    return JDK.matcher(type).matches();
  }

  /**
   * Splits frames that start at the top. Where some have a source, the others are a library's.
   *
   * @param hasSource tells that by a class's name
   */
  static Stack of(List<Line> frames, Predicate<String> hasSource) {
    // Native methods and the classes that the JVM makes for lambdas have no lines.
    List<Line> own =
        frames.stream()
            .filter(
                frame ->
                    !isJdk(frame.type())
                        && !frame.type().contains("$$Lambda")
                        && frame.number() != 0)
            .toList();
    if (own.stream().anyMatch(frame -> hasSource.test(frame.type()))) {
      own = own.stream().filter(frame -> hasSource.test(frame.type())).toList();
    }
    int first = own.isEmpty() ? frames.size() : frames.indexOf(own.get(0));
    List<Line> outside =
        frames.subList(0, first).stream()
            .filter(frame -> !frame.type().contains("$$Lambda"))
            .toList();
    boolean initialising =
        !frames.isEmpty() && frames.get(frames.size() - 1).method().equals("<clinit>");
    return new Stack(outside, own, initialising);
  }

  /** The program's innermost line, doing that. */
  @Nullable Site site(Activity activity) {
    return own.isEmpty() ? null : new Site(own.get(0), activity, "", initialising);
  }

  /** The same for a thread that is running. */
  @Nullable Site running() {
    if (own.isEmpty() || outside.isEmpty() || isInVectorApi()) {
      return site(Activity.COMPUTING);
    }
    Line called = outside.get(outside.size() - 1);
    if (OUTPUT.matcher(called.type()).matches()) {
      return site(Activity.WRITING);
    }
    if (LOCKING.matcher(shortName(called)).matches()) {
      return site(Activity.WAITING_FOR_LOCK);
    }
    boolean ownNative = !isJdk(called.type()) && called.number() == 0;
    return ownNative || ARITHMETIC.matcher(shortName(called)).matches()
        ? site(Activity.COMPUTING)
        : new Site(own.get(0), Activity.CALLING, shortName(called), initialising);
  }

  boolean isInVectorApi() {
    return outside.stream().anyMatch(frame -> VECTOR_API.matcher(frame.type()).matches());
  }

  /** Whether it takes a lock, and does not wait for a result, a task or a condition. */
  boolean isLocking() {
    return outside.stream().anyMatch(frame -> LOCKING.matcher(shortName(frame)).matches());
  }

  /** Whether it takes a permit, which may be a lock or a signal that work is done. */
  boolean isAcquiring() {
    return outside.stream().anyMatch(frame -> shortName(frame).startsWith("Semaphore.acquire"));
  }

  List<String> methods() {
    return own.stream().map(frame -> frame.type() + "." + frame.method()).distinct().toList();
  }

  private static String shortName(Line frame) {
    String type = frame.type().substring(frame.type().lastIndexOf('.') + 1);
    return frame.method().equals("<init>") ? "new " + type : type + "." + frame.method();
  }
}
