package mandelbrot.internal.compare.results;

import static java.util.Objects.requireNonNull;
import static mandelbrot.internal.compare.results.Warning.Kind.CHECKED_LESS;
import static mandelbrot.internal.compare.results.Warning.Kind.IN_ONE_RACE;
import static mandelbrot.internal.compare.results.Warning.Kind.OTHER_MACHINE;
import static mandelbrot.internal.compare.results.Warning.Kind.OTHER_OUTPUT;
import static mandelbrot.internal.compare.results.Warning.Kind.REPLACED;
import static mandelbrot.internal.compare.results.Warning.Kind.SENTENCE_OF_MERGE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import mandelbrot.internal.text.Words;

/** Shows several races as one, so that adding an entry does not mean timing them all again. */
public final class Merge {
  private static final int MOST_NAMED = 4;

  private final List<Race> races = new ArrayList<>();

  /** Each entry as the merge names it, which may take more words than among fewer rivals. */
  private final Map<Entry, Entry> renamed = new HashMap<>();

  /** A later race's entry replaces the same entry of an earlier one. */
  public Merge(List<Results> parts) {
    for (Results part : parts) {
      for (Race race : part.races()) {
        races.removeIf(copy -> copy.isSameAs(race) && copy.rows().size() <= race.rows().size());
        if (races.stream().noneMatch(race::isSameAs)) {
          races.add(race);
        }
      }
    }
    List<Entry> all = parts.stream().flatMap(part -> part.entries().stream()).toList();
    Iterator<Entry> named = Sweep.named(withFlagsNamed(all)).iterator();
    all.forEach(entry -> renamed.put(entry, named.next()));
  }

  /** What the merge calls an entry of one of its parts. */
  public String nameOf(Entry entry) {
    return requireNonNull(renamed.get(entry)).name();
  }

  public Results results() {
    Set<String> taken = new HashSet<>();
    Set<String> replaced = new LinkedHashSet<>();
    List<Race> shown = new ArrayList<>();
    for (int newest = races.size() - 1; newest >= 0; newest--) {
      List<Row> rows = new ArrayList<>();
      for (Row row : races.get(newest).rows()) {
        Entry entry = requireNonNull(renamed.get(row.entry()));
        if (taken.add(entry.name())) {
          rows.add(row.as(entry));
        } else {
          replaced.add(entry.name());
        }
      }
      if (!rows.isEmpty()) {
        shown.add(0, races.get(newest).showing(rows));
      }
    }
    return new Results(shown, List.copyOf(replaced));
  }

  /**
   * A race may not name its only set of flags; then that gets the name that others give it, or its
   * own text.
   */
  private static List<Entry> withFlagsNamed(List<Entry> all) {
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

  /** Each race's own, and how the races differ. They are derived, so merging again adds none. */
  static List<Warning> warnings(Results results) {
    Set<Warning> warnings = new LinkedHashSet<>();
    for (Race race : results.races()) {
      for (Warning own : race.warnings()) {
        boolean saysWhere = !results.isMerged() || own.kind() == SENTENCE_OF_MERGE;
        warnings.add(saysWhere ? own : IN_ONE_RACE.of(programs(race), own.fact()));
      }
      warnings.addAll(differences(race, results.races().get(0)));
      String missed = sizesNotChecked(race, results.races());
      if (!missed.isEmpty()) {
        warnings.add(CHECKED_LESS.of(programs(race), missed));
      }
    }
    results.replaced().forEach(name -> warnings.add(REPLACED.of(name)));
    return List.copyOf(warnings);
  }

  private static List<Warning> differences(Race race, Race first) {
    List<Warning> warnings = new ArrayList<>();
    String machine = race.conditions().machine().differencesFrom(first.conditions().machine());
    if (!machine.isEmpty()) {
      warnings.add(OTHER_MACHINE.of(programs(race), programs(first), machine));
    }
    if (race.conditions().output() != first.conditions().output()) {
      warnings.add(OTHER_OUTPUT.of(programs(race), programs(first)));
    }
    return warnings;
  }

  private static String sizesNotChecked(Race race, List<Race> all) {
    Set<Integer> sizes = new TreeSet<>();
    all.forEach(other -> sizes.addAll(other.conditions().verifiedAt()));
    sizes.removeAll(race.conditions().verifiedAt());
    race.entries().forEach(entry -> sizes.remove(entry.size()));
    return race.timed().isEmpty() ? "" : Words.list(sizes.stream());
  }

  private static String programs(Race race) {
    return Words.list(race.entries().stream().map(Entry::program), MOST_NAMED);
  }
}
