package mandelbrot.internal.compare.results;

import org.jspecify.annotations.Nullable;

/**
 * What someone needs to repeat an entry.
 *
 * @param commandLine what was timed, quoted as for a shell; null if saved results do not say
 * @param build the command that was run once beforehand, if any
 */
public record Recipe(@Nullable String commandLine, @Nullable String build, Start start) {

  /** How its JVM starts, which can outweigh its code in a short run. */
  public enum Start {
    /** Through the launcher, with its flags and its start-up cache. */
    LAUNCHER,
    /** Through the launcher, but with flags under which the JVM cannot use the cache. */
    LAUNCHER_WITHOUT_CACHE,
    /** With a plain {@code java} command. */
    PLAIN_JAVA,
    /** Not known to be a JVM. */
    OTHER
  }
}
