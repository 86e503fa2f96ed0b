package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What may have made a race unfair.
 *
 * @param values what stands for {0}, {1} and so on in the words of its kind
 */
public record Warning(Kind kind, List<String> values) {
  private static final Pattern SLOT = Pattern.compile("\\{(\\d)}");

  /** All warnings, in words. Saved files hold these names, so they cannot change. */
  public enum Kind {
    BUSY(
        "the machine was busy: other processes took {0}% of its CPUs during the race",
        "Close them, and race again."),
    THREADS_NOT_SET(
        "--threads does not reach {0}, which may use every core",
        "To give all entries the same cores, use --cores alone."),
    OTHER_JDK(
        "{0} starts JDK {1}, and the other Java entries JDK {2}",
        "Enter a jar or a source by its path to run it on the same."),
    UNSAFE_ALLOWED("JMH itself needs sun.misc.Unsafe, so its forks ran with {0}allow", ""),
    HASHING_TIMED("times include hashing the output, because {0}", ""),
    FILES_NOT_KEPT("the files of {0} could not be kept: {1}", ""),
    FOLDER_TAKEN("{0} exists, so the files of {1} at N={2} are in {3}", ""),
    /** Of one race, and known only by its words. */
    SENTENCE("{0}", ""),

    /** Of a merge, and known only by its words. */
    SENTENCE_OF_MERGE("{0}", ""),
    IN_ONE_RACE("in the race of {0}, {1}", ""),
    REPLACED("a later result of {0} replaces an earlier one", ""),
    OTHER_MACHINE("{0} ran on another machine than {1}, which may explain a difference. {2}", ""),
    OTHER_OUTPUT("{0} ran with another --output than {1}, which may explain a difference", ""),
    CHECKED_LESS(
        "{0} ran without the check at N = {1} that others had to pass",
        "Race again with the same --verify-at.");

    private final String fact;
    private final String advice;

    Kind(String fact, String advice) {
      this.fact = fact;
      this.advice = advice;
    }

    public Warning of(Object... values) {
      return new Warning(this, Stream.of(values).map(String::valueOf).toList());
    }
  }

  /** For every reader. It may start with a name, and so has no capital. */
  public String fact() {
    return SLOT.matcher(kind.fact)
        .replaceAll(
            slot -> {
              int index = Integer.parseInt(slot.group(1));
              return index < values.size() ? Matcher.quoteReplacement(values.get(index)) : "?";
            });
  }

  /** A sentence for whoever ran the race; may be empty. */
  public String advice() {
    return kind.advice;
  }
}
