package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNullElse;
import static mandelbrot.internal.compare.files.Json.orEmpty;

import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * An item of the list "races": all of a race but its rows. Its machine, output and interrupted are
 * null unless it is one of a merge, since the report around it has them.
 */
record SavedRace(
    int race,
    @Nullable String date,
    @Nullable String command,
    @Nullable String suiteVersion,
    @Nullable List<Integer> verifiedAt,
    @Nullable Double cpuQuota,
    @Nullable String commit,
    @Nullable Boolean dirty,
    @Nullable Boolean gated,
    Conditions.@Nullable Stopped stopped,
    @Nullable List<SavedRevision> revisions,
    @Nullable List<Double> controlTimes,
    @Nullable List<Warning> warnings,
    @Nullable Machine machine,
    @Nullable Output output,
    @Nullable Boolean interrupted)
    implements Json.Checked {

  /** Of a file that does not list that race. */
  static SavedRace unknown(int number) {
    return Json.GSON.fromJson("{\"race\": " + number + "}", SavedRace.class);
  }

  /** A revision, whose rows have the shape of {@code results} and {@code failures}. */
  record SavedRevision(
      String name,
      String commit,
      String date,
      String subject,
      List<SavedRow> results,
      List<SavedRow> failures)
      implements Json.Checked {
    @Override
    public void check(Json.Position at) {
      boolean timed = results.stream().noneMatch(row -> orEmpty(row.times()).isEmpty());
      at.require("results", timed, "has an entry without times");
    }

    Revision revision() {
      List<Row> rows =
          Stream.<Row>concat(
                  results.stream().map(SavedRow::timed), failures.stream().map(SavedRow::failed))
              .toList();
      return new Revision(name, new Commit(commit, false), date, subject, rows);
    }
  }

  /** Without its revisions, whose rows {@link ReportWriter} writes. */
  static SavedRace of(Race race, int number, boolean merged) {
    Conditions conditions = race.conditions();
    Commit commit = conditions.commit();
    return new SavedRace(
        number,
        conditions.date().isEmpty() ? null : conditions.date(),
        conditions.command().isEmpty() ? null : conditions.command(),
        conditions.version().isEmpty() ? null : conditions.version(),
        conditions.verifiedAt(),
        conditions.cpuQuota(),
        commit == null ? null : commit.hash(),
        commit == null ? null : commit.dirty(),
        conditions.gated(),
        conditions.stopped(),
        null,
        race.control(),
        race.warnings(),
        merged ? conditions.machine() : null,
        merged ? conditions.output() : null,
        merged ? race.interrupted() : null);
  }

  /** The reverse of {@link #of}. What it lacks comes from the report around it. */
  Conditions conditions(SavedReport around) {
    String typed = requireNonNullElse(command, "");
    return new Conditions(
        requireNonNullElse(date, ""),
        typed,
        requireNonNullElse(suiteVersion, ""),
        commit == null ? null : new Commit(commit, Boolean.TRUE.equals(dirty)),
        requireNonNullElse(machine, around.machine()),
        cpuQuota,
        around.mode(),
        // The release that did not write this field always discarded.
        requireNonNullElse(output, requireNonNullElse(around.output(), Output.DISCARD)),
        orEmpty(verifiedAt),
        gated != null ? gated : around.showsAGate(race, typed),
        requireNonNullElse(stopped, Conditions.Stopped.AFTER_RUNS));
  }

  @Override
  public void check(Json.Position at) {
    at.requireTimes("control_times", orEmpty(controlTimes));
    boolean sizes = orEmpty(verifiedAt).stream().allMatch(n -> n >= 1 && n <= Plane.MAX_SIZE);
    at.require("verified_at", sizes, "is not a list of sizes");
  }
}
