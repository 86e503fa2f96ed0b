package mandelbrot.internal.compare.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Joins the results of several races, so that adding an entry does not mean timing them all again.
 */
public final class Merge {
  private Merge() {}

  /**
   * A later file's entry replaces an earlier one of the same name.
   *
   * @param files the results by their files' names, in order
   * @throws IllegalArgumentException with a message for the user, if their modes differ
   */
  public static Results of(Map<String, Results> files) {
    Results first = files.values().iterator().next();
    if (files.size() == 1) {
      return first;
    }
    List<Key> keys =
        files.values().stream().flatMap(file -> file.entries().stream()).map(Entry::key).toList();
    Sweep sweep = Sweep.of(keys.stream().map(key -> withFlagsNamed(key, keys)).toList());
    UnaryOperator<Entry> merged =
        entry ->
            new Entry(
                    entry.name(),
                    withFlagsNamed(entry.key(), keys),
                    entry.category(),
                    entry.recipe())
                .namedIn(sweep);
    Map<String, TimedEntry> timed = new LinkedHashMap<>();
    Map<String, FailedEntry> failed = new LinkedHashMap<>();
    Set<String> lineup = new LinkedHashSet<>();
    Set<String> warnings = new LinkedHashSet<>();
    int races = 0;
    for (Map.Entry<String, Results> file : files.entrySet()) {
      Results results = file.getValue();
      warnings.addAll(differences(file.getKey(), results, files.keySet().iterator().next(), first));
      results
          .details()
          .warnings()
          .forEach(warning -> warnings.add("in " + file.getKey() + ", " + warning));
      for (Entry entry : results.entries()) {
        String name = merged.apply(entry).name();
        timed.remove(name);
        failed.remove(name);
        if (!lineup.add(name)) {
          warnings.add(
              name + " from " + file.getKey() + " replaces the earlier entry of that name");
        }
      }
      for (TimedEntry old : results.timed()) {
        Entry entry = merged.apply(old.entry());
        timed.put(
            entry.name(),
            new TimedEntry(
                entry,
                old.digest(),
                old.runs(),
                old.firstSeconds(),
                old.profile(),
                races + old.race(),
                old.hasCpuOfEachRun()));
      }
      for (FailedEntry old : results.failures()) {
        Entry entry = merged.apply(old.entry());
        failed.put(entry.name(), new FailedEntry(entry, old.status(), old.diagnosis()));
      }
      races += results.timed().stream().mapToInt(TimedEntry::race).max().orElse(0);
    }
    return new Results(
        first.machine(),
        first.mode(),
        first.output(),
        List.copyOf(timed.values()),
        List.copyOf(failed.values()),
        files.values().stream().anyMatch(Results::interrupted),
        new Results.Details(first.details().title(), List.copyOf(lineup), List.copyOf(warnings)));
  }

  /**
   * A file may not name its only set of flags. Then that gets the name that others give it, or its
   * own text.
   */
  private static Key withFlagsNamed(Key key, List<Key> all) {
    if (key.jvmFlags().isEmpty() || !Key.NO_FLAGS.equals(key.get(Dimension.FLAGS))) {
      return key;
    }
    Map<Dimension, String> values = new HashMap<>(key.values());
    values.put(
        Dimension.FLAGS,
        all.stream()
            .filter(other -> other.jvmFlags().equals(key.jvmFlags()))
            .flatMap(other -> Stream.ofNullable(other.get(Dimension.FLAGS)))
            .filter(name -> !name.equals(Key.NO_FLAGS))
            .findFirst()
            .orElse(key.jvmFlags()));
    return new Key(key.program(), values, key.jvmFlags());
  }

  private static List<String> differences(
      String name, Results results, String firstName, Results first) {
    if (results.mode() != first.mode()) {
      throw new IllegalArgumentException(
          "only one of "
              + firstName
              + " and "
              + name
              + " was measured with --jmh, so their times do not compare");
    }
    List<String> warnings = new ArrayList<>();
    String machine = results.machine().differencesFrom(first.machine());
    if (!machine.isEmpty()) {
      warnings.add(
          name
              + " is from another machine than "
              + firstName
              + ", which may explain a difference. "
              + machine);
    }
    if (results.output() != first.output()) {
      warnings.add(
          name
              + " was timed with another --output than "
              + firstName
              + ", which may explain a difference");
    }
    return warnings;
  }
}
