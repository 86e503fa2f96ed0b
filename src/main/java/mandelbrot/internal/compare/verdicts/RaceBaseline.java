package mandelbrot.internal.compare.verdicts;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.render.variant.Category;

/** A baseline whose runs are among those of the report itself. */
public enum RaceBaseline implements Baseline {
  /** Each of the user's entries as it was at the oldest revision of {@code --against}. */
  REVISION {
    @Override
    public Kind kind() {
      return Kind.REVISION;
    }

    @Override
    public String name(Report now) {
      return now.results().races().get(0).revisions().get(0).name();
    }

    @Override
    public boolean covers(Row row, Report now) {
      return row.entry().category() == Category.OUTSIDE;
    }

    @Override
    Optional<Row> counterpart(Row row, Report now) {
      Race race = now.results().raceOf(row.entry());
      return Matches.find(row.entry(), race.entries(), race.revisions().get(0).rows());
    }

    @Override
    Race raceOf(Row counterpart, Report now) {
      return now.results().races().get(0);
    }
  },

  /** The entry that {@code --reference} names, for all its rivals. */
  REFERENCE {
    @Override
    public Kind kind() {
      return Kind.ENTRY;
    }

    @Override
    public String name(Report now) {
      return requireNonNullElse(now.reference(), "the reference");
    }

    @Override
    public boolean covers(Row row, Report now) {
      return !now.references().contains(row.entry().name());
    }

    @Override
    Optional<Row> counterpart(Row row, Report now) {
      return now.referenceOf(row.entry())
          .flatMap(
              entry ->
                  now.results().rows().stream().filter(one -> one.entry().equals(entry)).findAny());
    }

    @Override
    Race raceOf(Row counterpart, Report now) {
      return now.results().raceOf(counterpart.entry());
    }
  };

  abstract Optional<Row> counterpart(Row row, Report now);

  abstract Race raceOf(Row counterpart, Report now);

  @Override
  public Optional<Side> find(Row row, Report now) {
    return counterpart(row, now)
        .filter(Timed.class::isInstance)
        .map(old -> new Side(0, new Timing(raceOf(old, now), (Timed) old), null));
  }

  @Override
  public Optional<Failed> failure(Row row, Report now) {
    return counterpart(row, now).filter(Failed.class::isInstance).map(Failed.class::cast);
  }
}
