package mandelbrot.internal.compare.judge;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;

/**
 * Matches each current entry with its counterpart in a baseline. Failed entries take part on both
 * sides; otherwise an entry could be matched with the counterpart of another that failed.
 */
record Matches(Results baseline, List<Entry> current) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** What can tell entries of one program and size apart, from coarse to fine. */
  private static final List<Function<Entry, String>> TRAITS =
      Stream.of(Dimension.values()).flatMap(Matches::traits).toList();

  private static Stream<Function<Entry, String>> traits(Dimension dimension) {
    Function<Entry, String> value = entry -> String.valueOf(entry.key().get(dimension));
    return switch (dimension) {
      case JDK -> Stream.of(Matches::jdkRelease, value);
      case FLAGS -> Stream.of(entry -> entry.key().jvmFlags(), value);
      default -> Stream.of(value);
    };
  }

  /** The match, if there is one and it was timed. A trait counts if it varies on either side. */
  Optional<TimedEntry> timed(Entry entry) {
    List<Entry> siblings = sameTask(entry, current);
    List<Entry> candidates = sameTask(entry, baseline.entries());
    for (Function<Entry, String> trait : TRAITS) {
      if (varies(trait, siblings) || varies(trait, candidates)) {
        siblings = sharing(trait, entry, siblings);
        candidates = sharing(trait, entry, candidates);
      }
    }
    return candidates.stream()
        .flatMap(match -> baseline.timed().stream().filter(timed -> timed.entry().equals(match)))
        .findFirst();
  }

  private static List<Entry> sameTask(Entry entry, List<Entry> all) {
    return sharing(
        Entry::program, entry, all.stream().filter(other -> other.size() == entry.size()).toList());
  }

  private static List<Entry> sharing(Function<Entry, String> trait, Entry entry, List<Entry> all) {
    return all.stream().filter(other -> trait.apply(other).equals(trait.apply(entry))).toList();
  }

  private static boolean varies(Function<Entry, String> trait, List<Entry> all) {
    return all.stream().map(trait).distinct().count() > 1;
  }

  /** The 17 of 17.0.15, so that entries still match after a JDK update. */
  private static String jdkRelease(Entry entry) {
    Matcher number = NUMBER.matcher(Objects.toString(entry.jdk(), ""));
    return number.find() ? number.group() : "";
  }
}
