package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;

/**
 * The rows that one report shows: a race, or a merge of several.
 *
 * @param races at least one, each with only the rows that are shown, under the names shown
 * @param replaced the names of the entries for which a merge had several results
 */
public record Results(List<Race> races, List<String> replaced) {
  public static Results of(Race race) {
    return new Results(List.of(race), List.of());
  }

  /** Those of the first race, which speaks for a merge. */
  public Conditions conditions() {
    return races.get(0).conditions();
  }

  public List<Row> rows() {
    return races.stream().flatMap(race -> race.rows().stream()).toList();
  }

  public List<Entry> entries() {
    return rows().stream().map(Row::entry).toList();
  }

  public List<Timed> timed() {
    return Row.only(Timed.class, rows());
  }

  public List<Failed> failures() {
    return Row.only(Failed.class, rows());
  }

  /** The race in which that entry ran. */
  public Race raceOf(Entry entry) {
    return races.get(numberOfRace(entry) - 1);
  }

  /** The same as a number, counted from 1. */
  public int numberOfRace(Entry entry) {
    int index = 0;
    while (index < races.size() - 1 && !races.get(index).entries().contains(entry)) {
      index++;
    }
    return index + 1;
  }

  /** Equal for two views of the same rows, whatever they call them. */
  public Set<List<?>> marks() {
    return races.stream().flatMap(race -> race.marks().stream()).collect(toSet());
  }

  public Sweep sweep() {
    return Sweep.of(entries());
  }

  public boolean isMerged() {
    return races.size() > 1;
  }

  public boolean interrupted() {
    return races.stream().anyMatch(Race::interrupted);
  }

  /** What may have made the races unfair, or the merging of them. */
  public List<Warning> warnings() {
    return Merge.warnings(this);
  }
}
