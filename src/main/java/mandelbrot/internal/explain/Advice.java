package mandelbrot.internal.explain;

import mandelbrot.internal.explain.measure.Line;
import org.jspecify.annotations.Nullable;

/**
 * A change to the program.
 *
 * @param line where to make it; null if it has no one place
 * @param detail what its sentence says beyond the line, such as the method that is called
 * @param seconds about what it would save, if nothing else were changed
 */
record Advice(Cause cause, @Nullable Line line, String detail, double seconds) {
  /** Why a program is slow, in words, and the section of docs/slow.md that tells more. */
  enum Cause {
    SLEEP("sleeping", "{line} sleeps. Remove that, or wait for the work itself, as with join."),
    LINGER(
        "ending-late",
        "It ends late: {detail} idles after the last byte. Shut its pool down, or end it."),
    LOCK(
        "locks",
        "{line} waits for a lock, and so do the cores. Hold it only briefly, or share nothing."),
    SYSTEM_GC("collecting", "{line} calls System.gc(), which stops every thread. Remove the call."),
    ALLOCATION(
        "allocating",
        "{line} allocates, {detail}. Keep the inner loop's values in local variables."),
    SMALL_WRITES(
        "writing",
        "{line} spends its time writing. Write whole rows or strips, and flush only at the end."),
    SLOW_CALL(
        "slow-calls", "{line} spends its time in {detail}. Do without it, or call it less often."),
    STATIC_INITIALISER(
        "starting", "{line} works in a static initialiser, before main. Do less there."),
    NOT_OPTIMISED(
        "warming-up",
        "The JIT never optimised {detail}. Check the JVM's flags, and split a very long method."),
    ONE_THREAD("using-the-cores", "It uses one thread. Hand rows out to {detail}."),
    IDLE_CORES(
        "using-the-cores",
        "Cores are idle while {line} runs. Hand work out in small pieces, as threads fall idle."),
    MORE_WORK(
        "the-kernel",
        "It computes {detail} times as long as the plain loop, mostly around {line}. Do less for"
            + " each pixel."),
    SIMD(
        "the-kernel",
        "Use SIMD, so that one instruction works on several pixels, as {detail} does.");

    final String section;
    final String sentence;

    Cause(String section, String sentence) {
      this.section = section;
      this.sentence = sentence;
    }
  }
}
