package mandelbrot.internal.compare.verdicts;

import java.util.List;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * What has changed since a baseline, and what the gate says to it.
 *
 * @param added the names of the entries that are timed now, and have no baseline
 * @param notJudged the entries whose baseline could not be timed, each with that failure
 * @param gate null without {@code --fail-if-slower}
 * @param past whether all this was found by an earlier command, and is only told again
 */
public record Changes(
    Source source,
    List<Change> changes,
    List<String> added,
    List<NotRun> notRun,
    List<NotJudged> notJudged,
    @Nullable Gate gate,
    boolean past) {

  /**
   * Where the baseline comes from, and how it was run.
   *
   * @param name of the file, the revision or the entry; empty if it is not known
   * @param output null for warm times
   */
  public record Source(Baseline.Kind kind, String name, Machine machine, @Nullable Output output) {
    /** As it follows "slower than": "in old.json", "at HEAD", or an entry's name. */
    public String afterThan() {
      return switch (kind) {
        case FILE -> "in " + (name.isEmpty() ? "the baseline" : name);
        case REVISION -> "at " + name;
        case ENTRY -> name;
      };
    }
  }

  /** An entry, by its name, and how its baseline failed. */
  public record NotJudged(String command, String status, List<String> diagnosis) {}

  /** An entry that only the baseline has, and if known what it was and its median wall time. */
  public record NotRun(String name, @Nullable Entry entry, @Nullable Double median) {}

  public List<Judged> judged() {
    return changes.stream().filter(Judged.class::isInstance).map(Judged.class::cast).toList();
  }

  /** Why the exit code is 1; empty if it is not. */
  public List<String> gateFailures() {
    return gate == null ? List.of() : gate.failures();
  }
}
