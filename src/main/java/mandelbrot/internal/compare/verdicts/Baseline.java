package mandelbrot.internal.compare.verdicts;

import java.util.List;
import java.util.Optional;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Timed;

/** What the entries of a report are set against. */
public interface Baseline {
  /** The side against which that row is set, if it has one. */
  Optional<Side> find(Result row, Report now);

  /** Whether each side is first divided by its reference. */
  boolean isRelative(Report now);

  /** The entries that were to be expected, and are not in the report. */
  List<Timed> notRun(Report now);

  /** What keeps a gate from judging, beyond what the changes themselves show. */
  List<String> obstacles(Report now);

  /** What reports call it. */
  String name();
}
