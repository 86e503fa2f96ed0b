package mandelbrot.internal.compare.verdicts;

import java.util.List;
import java.util.Optional;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;

/** What the entries of a report are set against: saved races, a revision, or one of themselves. */
public interface Baseline {
  /** Saved files hold these names, so they cannot change. */
  enum Kind {
    FILE,
    REVISION,
    ENTRY
  }

  Kind kind();

  /** What reports call it. */
  String name(Report now);

  /** The side against which that row is set, if it has one. */
  Optional<Side> find(Row row, Report now);

  /** Whether it has a say about that row at all. */
  default boolean covers(Row row, Report now) {
    return true;
  }

  /** Why a row that is not new has no side. */
  default Optional<Failed> failure(Row row, Report now) {
    return Optional.empty();
  }

  /** Whether each side is first divided by its reference. */
  default boolean isRelative(Report now) {
    return false;
  }

  /** The entries that were to be expected, and are not in the report. */
  default List<Timed> notRun(Report now) {
    return List.of();
  }

  /** What keeps a gate from judging, beyond what the changes themselves show. */
  default List<String> obstacles(Report now) {
    return List.of();
  }
}
