package mandelbrot.internal.compare.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    Sweep sweep =
        Sweep.of(
            files.values().stream()
                .flatMap(file -> file.entries().stream())
                .map(Entry::key)
                .toList());
    Map<String, TimedEntry> timed = new LinkedHashMap<>();
    Map<String, FailedEntry> failed = new LinkedHashMap<>();
    Set<String> lineup = new LinkedHashSet<>();
    Set<String> warnings = new LinkedHashSet<>();
    int races = 0;
    for (Map.Entry<String, Results> file : files.entrySet()) {
      Results results = file.getValue();
      warnings.addAll(differences(file.getKey(), results, files.keySet().iterator().next(), first));
      warnings.addAll(results.details().warnings());
      for (Entry entry : results.entries()) {
        String name = sweep.name(entry.key());
        timed.remove(name);
        failed.remove(name);
        if (!lineup.add(name)) {
          warnings.add(
              name + " from " + file.getKey() + " replaces the earlier entry of that name");
        }
      }
      for (TimedEntry old : results.timed()) {
        Entry entry = old.entry().namedIn(sweep);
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
        Entry entry = old.entry().namedIn(sweep);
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
