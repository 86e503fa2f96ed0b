package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.DiagnosisShortener;
import mandelbrot.internal.verify.RepeatedChecks;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import org.jspecify.annotations.Nullable;

/**
 * Prints the checks of {@code verify} as they come, then a line for each program, and then the
 * verdict.
 */
final class CheckList {
  private static final String INDENT = "        ";

  /** One run of a variant or a program. */
  interface Attempt<E extends Exception> {
    Check check() throws E;
  }

  /** The checks of one program, for its line in the summary. */
  private static final class Tally {
    private final Map<String, List<String>> sizesByFailure = new LinkedHashMap<>();
    private int passed;

    String summary() {
      List<String> parts = new ArrayList<>();
      sizesByFailure.forEach(
          (status, sizes) -> parts.add(Printable.of(status) + " at N=" + String.join(", ", sizes)));
      if (passed > 0) {
        parts.add("right at " + passed + (passed == 1 ? " size" : " sizes"));
      }
      return parts.isEmpty() ? "not run" : String.join("; ", parts);
    }
  }

  private final Terminal terminal;
  private final @Nullable Path diffFile;
  private final int repeats;

  private final Map<String, DiagnosisShortener> shorteners = new HashMap<>();
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private boolean diffDrawn;
  private boolean allCompared = true;
  private int passed;
  private int failed;
  private int skipped;
  private boolean missedNamed;

  CheckList(Terminal terminal, @Nullable Path diffFile, int repeats) {
    this.terminal = terminal;
    this.diffFile = diffFile;
    this.repeats = repeats;
  }

  /** Adds one check for all the runs that were asked for: the first that failed, if any did. */
  <E extends Exception> void repeat(String name, Attempt<E> run) throws E, IOException {
    RepeatedChecks runs = new RepeatedChecks(run.check());
    for (int i = 1; i < repeats; i++) {
      runs.add(run.check());
    }
    add(name, runs.shown(), repeats > 1 ? runs.summary() : List.of());
  }

  void add(String name, Check check) throws IOException {
    add(name, check, List.of());
  }

  private void add(String name, Check check, List<String> remarks) throws IOException {
    String size = check.size() == 0 ? "?" : "" + check.size();
    String detail = check.passed() ? check.digest() + " matches " + check.source() : check.status();
    terminal.println(
        "%s  %-17s N=%-7s %s"
            .formatted(
                check.passed() ? "ok    " : terminal.passedOrFailed(false),
                Printable.of(name),
                size,
                Printable.of(detail)));
    List<String> news =
        shorteners.computeIfAbsent(name, key -> new DiagnosisShortener()).linesFor(check);
    for (String sentence : Stream.concat(news.stream(), remarks.stream()).toList()) {
      terminal.println(INDENT + sentence);
    }
    Tally tally = tallies.computeIfAbsent(name, key -> new Tally());
    if (check.passed()) {
      passed++;
      tally.passed++;
    } else {
      failed++;
      tally.sizesByFailure.computeIfAbsent(check.status(), key -> new ArrayList<>()).add(size);
    }
    DiffPicture diff = check.diff();
    allCompared &= check.passed() || diff != null;
    if (diffFile != null && diff != null && !diff.isEmpty() && !diffDrawn) {
      OutputFile.write(diffFile, diff.png());
      diffDrawn = true;
      terminal.println(INDENT + "The differences are drawn in " + diffFile + ".");
    }
  }

  /** A variant that was asked for by name keeps the run from passing. */
  void skip(String name, String why, boolean named) throws IOException {
    terminal.println("skipped %-17s %s".formatted(name, why));
    skipped++;
    tallies.putIfAbsent(name, new Tally());
    missedNamed |= named;
  }

  int conclude() throws IOException {
    if (diffFile != null && !diffDrawn) {
      String why = allCompared ? "No differing pixels were found, so " : "";
      terminal.println(why + diffFile + " was not written.");
    }
    if (tallies.size() > 1) {
      terminal.println("");
      int width =
          tallies.keySet().stream().map(Printable::of).mapToInt(String::length).max().orElse(1);
      for (Map.Entry<String, Tally> each : tallies.entrySet()) {
        terminal.println(
            ("%-" + width + "s  %s")
                .formatted(Printable.of(each.getKey()), each.getValue().summary()));
      }
    }
    boolean good = passed > 0 && failed == 0 && !missedNamed;
    terminal.println(
        terminal.passedOrFailed(good)
            + ": "
            + passed
            + " ok, "
            + failed
            + " failed, "
            + skipped
            + " skipped");
    if (good) {
      return ExitCode.OK;
    }
    return failed == 0 && missedNamed ? ExitCode.UNAVAILABLE : ExitCode.FAILED;
  }
}
