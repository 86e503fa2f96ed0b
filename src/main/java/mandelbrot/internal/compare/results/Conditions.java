package mandelbrot.internal.compare.results;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * When, where and how a race was run. An option that is to be saved with a race belongs here.
 *
 * @param date in UTC, such as 2026-03-01T12:00:00Z; empty if it is not known
 * @param command the command line that asked for the race; empty if it is not known
 * @param version the suite's; empty if it is not known
 * @param commit that of the working directory; null outside a repository
 * @param cpuQuota the cores' worth of time to which a container held the race, if one did
 * @param verifiedAt the sizes at which entries were checked without being timed
 * @param gated whether it ran under {@code --fail-if-slower}, whatever came of that
 */
public record Conditions(
    String date,
    String command,
    String version,
    @Nullable Commit commit,
    Machine machine,
    @Nullable Double cpuQuota,
    Mode mode,
    Output output,
    List<Integer> verifiedAt,
    boolean gated,
    Stopped stopped) {

  /** What a time covers. */
  public enum Mode {
    /** A process from start to exit. */
    WHOLE_PROCESS,
    /** One render in a warm JVM. Each run is a JMH fork. */
    JMH;

    /** What users call its times. */
    public String word() {
      return this == JMH ? "warm" : "cold";
    }
  }

  /** Where the pictures of timed whole-process runs went. */
  public enum Output {
    /** Into a pipe, where each was checked. */
    CHECK,
    /** To the null device, unseen. */
    DISCARD
  }

  /** Why the rounds ended. Saved files hold these names, so they cannot change. */
  public enum Stopped {
    /** Their number was fixed beforehand. */
    AFTER_RUNS,
    /** {@code --runs auto} found the results settled, or was interrupted. */
    WHEN_SETTLED,
    /** {@code --runs auto} had spent its budget. */
    AT_BUDGET
  }

  /** Whether the race looked at its own results to decide when to stop. */
  public boolean untilSettled() {
    return stopped != Stopped.AFTER_RUNS;
  }

  /** For a race that starts now, on this machine. */
  public static Conditions now(String command, Mode mode, Output output, List<Integer> verifiedAt) {
    return new Conditions(
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        command,
        Build.version(),
        null,
        Host.describe(),
        Cpus.HERE.quota().stream().boxed().findFirst().orElse(null),
        mode,
        output,
        verifiedAt,
        false,
        Stopped.AFTER_RUNS);
  }

  public Conditions withCommit(@Nullable Commit current) {
    return new Conditions(
        date,
        command,
        version,
        current,
        machine,
        cpuQuota,
        mode,
        output,
        verifiedAt,
        gated,
        stopped);
  }

  public Conditions withGated(boolean underGate) {
    return new Conditions(
        date,
        command,
        version,
        commit,
        machine,
        cpuQuota,
        mode,
        output,
        verifiedAt,
        underGate,
        stopped);
  }

  public Conditions withStopped(Stopped why) {
    return new Conditions(
        date, command, version, commit, machine, cpuQuota, mode, output, verifiedAt, gated, why);
  }
}
