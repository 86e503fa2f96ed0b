package mandelbrot.internal.compare.results;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;

/**
 * One measurement, with its conditions. It never changes once it is saved.
 *
 * @param rows in the order in which they were entered
 * @param revisions those of {@code --against}, from the oldest
 * @param control the times of a fixed piece of work between the rounds, which tell how fast the
 *     machine was; empty if that was not measured
 * @param interrupted whether Ctrl-C cut it short
 */
public record Race(
    Conditions conditions,
    List<Row> rows,
    List<Revision> revisions,
    List<Double> control,
    List<Warning> warnings,
    boolean interrupted) {

  /** One that only has rows. */
  public Race(Conditions conditions, List<Row> rows) {
    this(conditions, rows, List.of(), List.of(), List.of(), false);
  }

  public List<Entry> entries() {
    return rows.stream().map(Row::entry).toList();
  }

  public List<Timed> timed() {
    return Row.only(Timed.class, rows);
  }

  /** Whether the user has taken those times of it as they are: only then do they set the bar. */
  public boolean accepts(Timed timed) {
    return !interrupted && !conditions.gated() && timed.runs().size() >= 2;
  }

  /** Whether both are one race, though a merge may have renamed or dropped some entries of one. */
  public boolean isSameAs(Race other) {
    if (!conditions.date().equals(other.conditions.date())
        || Collections.disjoint(marks(rows), other.marks(other.rows))) {
      return false;
    }
    Set<List<?>> mine = marks(timed());
    Set<List<?>> theirs = other.marks(other.timed());
    return mine.containsAll(theirs) || theirs.containsAll(mine);
  }

  /** For each row, what is the same in every copy of it, and as good as never in another race. */
  Set<List<?>> marks() {
    return marks(rows);
  }

  private Set<List<?>> marks(List<? extends Row> some) {
    Set<List<?>> marks = new HashSet<>();
    for (Row row : some) {
      List<?> outcome =
          row instanceof Timed timed
              ? List.of(timed.times(), Metric.MEMORY.runs(timed))
              : ((Failed) row).diagnosis();
      Key key = row.entry().key();
      String program = key.path().isEmpty() ? key.program() : key.path();
      marks.add(
          List.of(
              conditions.date(), conditions.command(), program, key.size(), outcome.hashCode()));
    }
    return marks;
  }

  /** The same race, of which only those rows are shown. */
  public Race showing(List<Row> some) {
    return new Race(conditions, some, revisions, control, warnings, interrupted);
  }

  public Race withGated(boolean underGate) {
    return new Race(
        conditions.withGated(underGate), rows, revisions, control, warnings, interrupted);
  }
}
