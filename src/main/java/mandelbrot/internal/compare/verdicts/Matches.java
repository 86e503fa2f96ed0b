package mandelbrot.internal.compare.verdicts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Timed;

/**
 * Matches each current entry with its counterpart in one earlier race. Failed entries take part on
 * both sides; otherwise an entry could be matched with the counterpart of another that failed.
 */
final class Matches {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** The settings that make a difference to the time. */
  private static final List<Function<Key, String>> SETTINGS =
      List.of(
          valueOf(Dimension.CORES), valueOf(Dimension.THREADS), Matches::jdkRelease, Key::jvmFlags);

  /** What can tell entries of one program and size apart, from coarse to fine. */
  private static final List<Function<Key, String>> TRAITS =
      Stream.concat(SETTINGS.stream(), Stream.of(valueOf(Dimension.JDK), valueOf(Dimension.FLAGS)))
          .toList();

  private Matches() {}

  /** The match among those rows, if there is one and it was timed. */
  static Optional<Timed> timed(Entry entry, List<Entry> current, List<Row> rows) {
    return find(entry, current, rows).filter(Timed.class::isInstance).map(Timed.class::cast);
  }

  /**
   * A trait counts only if it varies on either side, so that a race on a new machine or JDK still
   * matches.
   */
  static Optional<Row> find(Entry entry, List<Entry> current, List<Row> rows) {
    Key key = entry.key();
    List<Key> siblings = ofSameTask(key, current);
    List<Key> candidates = ofSameTask(key, rows.stream().map(Row::entry).toList());
    for (Function<Key, String> trait : TRAITS) {
      if (varies(trait, siblings) || varies(trait, candidates)) {
        Predicate<Key> differs = other -> !trait.apply(other).equals(trait.apply(key));
        siblings.removeIf(differs);
        candidates.removeIf(differs);
      }
    }
    return rows.stream().filter(one -> candidates.contains(one.entry().key())).findFirst();
  }

  /** Whether two matching entries also ran under the same settings. */
  static boolean areAlike(Entry one, Entry other) {
    return SETTINGS.stream().noneMatch(setting -> varies(setting, List.of(one.key(), other.key())));
  }

  /** The former entry's settings in words, where they differ from the current one's. */
  static String otherSettings(Key former, Key now) {
    StringJoiner text = new StringJoiner(", ");
    for (Dimension dimension : List.of(Dimension.CORES, Dimension.THREADS, Dimension.JDK)) {
      String value = former.get(dimension);
      if (value != null && !value.equals(now.get(dimension))) {
        text.add(dimension.label(value));
      }
    }
    if (former.get(Dimension.CORES) == null && now.get(Dimension.CORES) != null) {
      text.add("all cores");
    }
    if (!former.jvmFlags().equals(now.jvmFlags())) {
      text.add(former.jvmFlags().isEmpty() ? "no JVM flags" : former.jvmFlags());
    }
    return text.toString();
  }

  private static List<Key> ofSameTask(Key key, List<Entry> entries) {
    Predicate<Key> same = other -> other.isSameProgram(key) && other.size() == key.size();
    return new ArrayList<>(entries.stream().map(Entry::key).filter(same).toList());
  }

  private static boolean varies(Function<Key, String> trait, List<Key> all) {
    return all.size() > 1 && all.stream().map(trait).distinct().count() > 1;
  }

  private static Function<Key, String> valueOf(Dimension dimension) {
    return key -> String.valueOf(key.get(dimension));
  }

  /** The 17 of 17.0.15, so that entries still match after a JDK update. */
  private static String jdkRelease(Key key) {
    Matcher number = NUMBER.matcher(String.valueOf(key.get(Dimension.JDK)));
    return number.find() ? number.group() : "";
  }
}
