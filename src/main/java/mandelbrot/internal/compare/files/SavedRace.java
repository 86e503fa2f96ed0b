package mandelbrot.internal.compare.files;

import static mandelbrot.internal.compare.files.Json.orEmpty;

import java.util.List;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * An item of {@code races}: all of a race but its rows. The last three components are null unless
 * it is one of a merge, since the report around it has them.
 */
record SavedRace(
    int race,
    @Nullable String date,
    @Nullable String command,
    @Nullable List<Integer> verifiedAt,
    @Nullable Double cpuQuota,
    @Nullable String commit,
    @Nullable Boolean dirty,
    @Nullable Boolean gated,
    @Nullable List<Double> controlTimes,
    @Nullable List<Warning> warnings,
    @Nullable Machine machine,
    @Nullable Output output,
    @Nullable Boolean interrupted)
    implements Json.Checked {

  /** Of a file that has no {@code races}. */
  static final SavedRace UNKNOWN =
      new SavedRace(1, null, null, null, null, null, null, null, null, null, null, null, null);

  static SavedRace of(Race race, int number, boolean merged) {
    Conditions conditions = race.conditions();
    Commit commit = conditions.commit();
    return new SavedRace(
        number,
        conditions.date().isEmpty() ? null : conditions.date(),
        conditions.command().isEmpty() ? null : conditions.command(),
        conditions.verifiedAt(),
        conditions.cpuQuota(),
        commit == null ? null : commit.hash(),
        commit == null ? null : commit.dirty(),
        conditions.gated(),
        race.control(),
        race.warnings(),
        merged ? conditions.machine() : null,
        merged ? conditions.output() : null,
        merged ? race.interrupted() : null);
  }

  @Override
  public void check(Json.Position at) {
    at.requireTimes("control_times", orEmpty(controlTimes));
    boolean sizes = orEmpty(verifiedAt).stream().allMatch(n -> n >= 1 && n <= Plane.MAX_SIZE);
    at.require("verified_at", sizes, "is not a list of sizes");
  }
}
