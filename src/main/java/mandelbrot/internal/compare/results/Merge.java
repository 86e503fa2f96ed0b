package mandelbrot.internal.compare.results;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Results.Origin;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.text.UsageException;

/**
 * Joins the results of several races, so that adding an entry does not mean timing them all again.
 */
public final class Merge {
  private Merge() {}

  /**
   * A later file's entry replaces the same entry of an earlier one. The title, the references and a
   * metric that the files agree on are kept, but no verdict against a baseline.
   *
   * @param files the reports by their files' names, in order
   */
  public static Report of(Map<String, Report> files) {
    String firstName = files.keySet().iterator().next();
    Report first = files.values().iterator().next();
    if (files.size() == 1) {
      return first;
    }
    Iterator<Entry> renamed = Sweep.named(withFlagsNamed(files.values())).iterator();
    Map<String, Result> rows = new LinkedHashMap<>();
    Set<String> references = new HashSet<>();
    List<Origin> origins = new ArrayList<>();
    Set<String> warnings = new LinkedHashSet<>();
    int races = 0;
    for (Map.Entry<String, Report> file : files.entrySet()) {
      Results results = file.getValue().results();
      warnings.addAll(differences(file.getKey(), results, firstName, first.results()));
      results.warnings().forEach(old -> warnings.add("in " + file.getKey() + ", " + old.fact()));
      for (Result old : results.rows()) {
        Entry entry = renamed.next();
        if (rows.put(entry.name(), moved(old, entry, races)) != null) {
          warnings.add(
              entry.name() + " from " + file.getKey() + " replaces the earlier entry of that name");
        }
        if (file.getValue().references().contains(old.entry().name())) {
          references.add(entry.name());
        }
      }
      for (Origin old : results.origins()) {
        origins.add(
            new Origin(
                races + old.race(), old.date(), old.command(), old.verifiedAt(), old.cpuQuota()));
      }
      races += lastRace(results);
    }
    Results merged =
        new Results(
            first.results().machine(),
            first.results().mode(),
            first.results().output(),
            origins,
            List.copyOf(rows.values()),
            warnings.stream().map(fact -> new Warning(fact, "")).toList(),
            files.values().stream().anyMatch(file -> file.results().interrupted()));
    return new Report(
        merged,
        files.values().stream().map(Report::title).filter(t -> !t.isEmpty()).findFirst().orElse(""),
        files.values().stream().allMatch(file -> file.metric() == first.metric())
            ? first.metric()
            : Metric.WALL,
        references,
        null);
  }

  private static Result moved(Result old, Entry entry, int earlierRaces) {
    if (old instanceof Failed failed) {
      return new Failed(entry, failed.status(), failed.diagnosis());
    }
    Timed timed = (Timed) old;
    return timed.as(entry, earlierRaces + timed.race());
  }

  private static int lastRace(Results results) {
    return Stream.concat(
            results.timed().stream().map(Timed::race), results.origins().stream().map(Origin::race))
        .max(Integer::compare)
        .orElse(0);
  }

  /**
   * The entries of all files. A file may not name its only set of flags; then that gets the name
   * that others give it, or its own text.
   */
  private static List<Entry> withFlagsNamed(Collection<Report> files) {
    List<Entry> all = files.stream().flatMap(file -> file.results().entries().stream()).toList();
    Map<String, String> names = new HashMap<>();
    for (Entry entry : all) {
      String name = entry.key().get(Dimension.FLAGS);
      if (name != null && !name.equals(Key.NO_FLAGS)) {
        names.putIfAbsent(entry.key().jvmFlags(), name);
      }
    }
    List<Entry> named = new ArrayList<>();
    for (Entry entry : all) {
      Key key = entry.key();
      if (!key.jvmFlags().isEmpty() && Key.NO_FLAGS.equals(key.get(Dimension.FLAGS))) {
        key = key.with(Dimension.FLAGS, names.getOrDefault(key.jvmFlags(), key.jvmFlags()));
      }
      named.add(new Entry(entry.name(), key, entry.category(), entry.recipe()));
    }
    return named;
  }

  private static List<String> differences(
      String name, Results results, String firstName, Results first) {
    if (results.mode() != first.mode()) {
      throw new UsageException(
          "only one of %s and %s was measured with --jmh, so their times do not compare"
              .formatted(firstName, name));
    }
    List<String> warnings = new ArrayList<>();
    String machine = results.machine().differencesFrom(first.machine());
    if (!machine.isEmpty()) {
      warnings.add(
          "%s is from another machine than %s, which may explain a difference. %s"
              .formatted(name, firstName, machine));
    }
    if (results.output() != first.output()) {
      warnings.add(
          "%s was timed with another --output than %s, which may explain a difference"
              .formatted(name, firstName));
    }
    return warnings;
  }
}
