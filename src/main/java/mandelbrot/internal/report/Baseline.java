package mandelbrot.internal.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Ratio;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import mandelbrot.internal.timing.Times;

/** An earlier comparison, against which the entries of a new one have changed or not. */
public final class Baseline {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** What can tell entries of one program and size apart, from coarse to fine. */
  private static final List<Function<Entry, String>> TRAITS =
      List.of(
          entry -> String.valueOf(entry.threads()),
          Baseline::jdkRelease,
          entry -> String.valueOf(entry.jdk()),
          Entry::name);

  /** An entry, and its match in the baseline. */
  record Change(Timed now, Entry former, Times before) {
    Ratio ratio() {
      return Ratio.of(now.times(), before);
    }

    /** The settings of the match that are not those of today. */
    List<String> formerSettings() {
      List<String> settings = new ArrayList<>();
      if (former.threads() != null && !former.threads().equals(now.entry().threads())) {
        settings.add("threads " + former.threads());
      }
      if (former.jdk() != null && !former.jdk().equals(now.entry().jdk())) {
        settings.add("JDK " + former.jdk());
      }
      return settings;
    }
  }

  private final Machine machine;
  private final Results.Mode mode;
  private final Map<Entry, Times> times;
  private final List<Entry> entries;

  Baseline(Machine machine, Results.Mode mode, Map<Entry, Times> times, List<Entry> failed) {
    this.machine = machine;
    this.mode = mode;
    this.times = times;
    this.entries = Stream.concat(times.keySet().stream(), failed.stream()).toList();
  }

  /** Reads exported JSON, or fails with a message that names the file and the cause. */
  public static Baseline read(Path path) throws IOException {
    return BaselineFile.read(path);
  }

  /** What its times cover. */
  public Results.Mode mode() {
    return mode;
  }

  /** Whether some timed entry has a match here. */
  public boolean covers(Results results) {
    return !changes(results).isEmpty();
  }

  /** Whether every match has the runs, on both sides, to tell a change from noise. */
  public boolean canJudge(Results results) {
    return changes(results).stream().allMatch(change -> change.ratio().interval() != null);
  }

  /** The entries whose median is more than this much slower, with an interval that leaves out 1. */
  public List<String> regressions(Results results, double percent) {
    return changes(results).stream()
        .filter(change -> change.ratio().isClear() && change.ratio().value() > 1 + percent / 100)
        .map(change -> change.now().entry().name())
        .toList();
  }

  List<Change> changes(Results results) {
    if (results.mode() != mode) {
      return List.of();
    }
    // Failures count on both sides, or an entry could inherit the match of its failed sibling.
    List<Entry> current =
        Stream.concat(
                results.timed().stream().map(Timed::entry),
                results.failures().stream().map(Failure::entry))
            .toList();
    List<Change> changes = new ArrayList<>();
    for (Standing standing : Standing.all(results)) {
      for (Entry former : matches(standing.entry(), current)) {
        Times before = times.get(former);
        if (before != null) {
          changes.add(new Change(standing.timed(), former, before));
        }
      }
    }
    return changes;
  }

  /** The build is left out: to compare builds is what a baseline is for. */
  List<String> differencesFrom(Machine now) {
    return Stream.of(
            difference("CPU", machine.cpu(), now.cpu()),
            difference("cores", machine.cores(), now.cores()),
            difference("OS", machine.os(), now.os()),
            difference("JDK", machine.jdk(), now.jdk()),
            difference("GPU", machine.gpu(), now.gpu()))
        .flatMap(Optional::stream)
        .toList();
  }

  /** At most one, since names are unique. A trait counts only if it varies on either side. */
  private List<Entry> matches(Entry entry, List<Entry> current) {
    Function<Entry, String> task = other -> other.size() + " " + other.program();
    List<Entry> siblings = sharing(task, entry, current);
    List<Entry> candidates = sharing(task, entry, entries);
    for (Function<Entry, String> trait : TRAITS) {
      if (varies(trait, siblings) || varies(trait, candidates)) {
        siblings = sharing(trait, entry, siblings);
        candidates = sharing(trait, entry, candidates);
      }
    }
    return candidates;
  }

  private static List<Entry> sharing(Function<Entry, String> trait, Entry entry, List<Entry> all) {
    return all.stream().filter(other -> trait.apply(other).equals(trait.apply(entry))).toList();
  }

  private static boolean varies(Function<Entry, String> trait, List<Entry> all) {
    return all.stream().map(trait).distinct().count() > 1;
  }

  /** The 17 of 17.0.15, which outlasts an update. */
  private static String jdkRelease(Entry entry) {
    Matcher number = NUMBER.matcher(Objects.toString(entry.jdk(), ""));
    return number.find() ? number.group() : "";
  }

  private static Optional<String> difference(String part, Object before, Object now) {
    return before.equals(now)
        ? Optional.empty()
        : Optional.of(part + ": was " + before + ", is " + now);
  }
}
