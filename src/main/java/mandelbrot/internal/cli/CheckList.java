package mandelbrot.internal.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Check.Verdict;
import mandelbrot.internal.verify.Repeats;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Prints the checks of {@code verify}, then a line for each program, and then the verdict. A check
 * that passes is printed at once. One that fails waits for the program's other sizes, which may
 * refute its cause or share it.
 */
final class CheckList {
  private static final String INDENT = "        ";

  /** A check without its diagnosis, which can be large. */
  private record Tally(boolean passed, String status, String size) {}

  /** What failures must have in common to share a diagnosis. */
  private record Likeness(
      String status, List<String> remarks, List<Finding> faults, Repeats.Tally runs) {}

  private final Terminal terminal;
  private final @Nullable Path diffFile;
  private final int repeats;

  /** Each program's checks. */
  private final Map<String, List<Tally>> tallies = new LinkedHashMap<>();

  private boolean diffDrawn;
  private boolean allCompared = true;
  private int skipped;
  private boolean missedNamed;

  CheckList(Terminal terminal, @Nullable Path diffFile, int repeats) {
    this.terminal = terminal;
    this.diffFile = diffFile;
    this.repeats = repeats;
  }

  /** Checks one program at each size, but at none above a size at which every run timed out. */
  <E extends Exception> void check(String name, List<Integer> sizes, Repeats.Attempt<E> attempt)
      throws E, IOException {
    List<Repeats> results = new ArrayList<>();
    List<String> untried = new ArrayList<>();
    int tooLarge = Integer.MAX_VALUE;
    try {
      for (int size : sizes) {
        if (size > tooLarge) {
          untried.add("" + size);
          continue;
        }
        Repeats result = Repeats.run(attempt, size, repeats);
        results.add(result);
        count(name, result);
        tooLarge = result.allTimedOut() ? size : tooLarge;
      }
    } finally {
      // After Ctrl-C too, the failures so far are worth having.
      printFailures(name, results);
    }
    if (!untried.isEmpty()) {
      skip(
          name, "N=" + String.join(", ", untried) + ", since it timed out at N=" + tooLarge, false);
      skipped += untried.size() - 1;
    }
  }

  /** Adds a check that has no other sizes and is not repeated, such as a file's. */
  void add(String name, Check check) throws IOException {
    Repeats result = Repeats.once(check);
    count(name, result);
    printFailures(name, List.of(result));
  }

  private static List<String> sentencesOn(Repeats.Tally runs) {
    if (runs.count() == 1) {
      return List.of();
    }
    if (runs.wrong() == 0) {
      return List.of("All " + runs.count() + " runs were right.");
    }
    if (runs.wrong() == runs.count() && runs.ways() == 1) {
      return List.of("All " + runs.count() + " runs were wrong, in the same way.");
    }
    String how = runs.ways() == 1 ? "in the same way" : "in " + runs.ways() + " different ways";
    return List.of(
        "%s of %s runs %s; the one above is run %s."
            .formatted(
                runs.wrong(),
                runs.count(),
                runs.wrong() == 1 ? "was wrong" : "were wrong, " + how,
                runs.shownRun()),
        "The result varies from run to run: look for a race, or for memory that is never set.");
  }

  /** Counts a result, and prints it if it passed. */
  private void count(String name, Repeats result) throws IOException {
    Check check = result.shown();
    tallies
        .computeIfAbsent(name, key -> new ArrayList<>())
        .add(new Tally(check.passed(), check.status(), size(check)));
    allCompared &= check.passed() || check.diagnosis().diff().isPresent();
    if (check.passed()) {
      printLine(name, List.of(check), check.digest() + " matches " + check.source());
      printIndented(sentencesOn(result.tally()));
    }
  }

  /** Explains each way to fail once, and lists the other sizes that failed like that in a line. */
  private void printFailures(String name, List<Repeats> results) throws IOException {
    List<Check> checks = Check.reconciled(results.stream().map(Repeats::shown).toList());
    Map<Likeness, List<Check>> groups = new LinkedHashMap<>();
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      if (!check.passed()) {
        List<Finding> faults = check.diagnosis().faults();
        Likeness key =
            new Likeness(check.status(), check.remarks(), faults, results.get(i).tally());
        groups.computeIfAbsent(key, any -> new ArrayList<>()).add(check);
      }
    }
    // A program may say something else at each size, and yet write the same wrong picture.
    Map<List<Finding>, Check> explained = new HashMap<>();
    for (Map.Entry<Likeness, List<Check>> group : groups.entrySet()) {
      List<Check> alike = group.getValue();
      List<Finding> faults = group.getKey().faults;
      Check first = alike.get(0);
      boolean examined = first.verdict() == Verdict.WRONG_OUTPUT && !faults.isEmpty();
      Check earlier = examined ? explained.putIfAbsent(faults, first) : null;
      printLine(name, List.of(first), first.status());
      printIndented(first.remarks());
      printIndented(
          earlier == null
              ? first.diagnosis().sentences()
              : List.of("The output is wrong as at N=" + size(earlier) + "."));
      printIndented(sentencesOn(group.getKey().runs));
      draw(first);
      if (alike.size() > 1) {
        printLine(
            name, alike.subList(1, alike.size()), first.status() + ", as at N=" + size(first));
      }
    }
  }

  private void draw(Check check) throws IOException {
    Optional<DiffPicture> diff = check.diagnosis().diff().filter(picture -> !picture.isEmpty());
    if (diffFile != null && diff.isPresent() && !diffDrawn) {
      OutputFile.write(diffFile, diff.get().png());
      diffDrawn = true;
      printIndented(List.of("The differences are drawn in " + diffFile + "."));
    }
  }

  private void printLine(String name, List<Check> checks, String detail) throws IOException {
    String verdict = checks.get(0).passed() ? "ok    " : terminal.passedOrFailed(false);
    String sizes = checks.stream().map(CheckList::size).collect(joining(", "));
    terminal.println(
        "%s  %-17s N=%-7s %s".formatted(verdict, Printable.of(name), sizes, Printable.of(detail)));
  }

  void printIndented(List<String> sentences) throws IOException {
    for (String sentence : sentences) {
      terminal.println(INDENT + sentence);
    }
  }

  private static String size(Check check) {
    return check.size() == 0 ? "?" : "" + check.size();
  }

  /** A variant that was asked for by name keeps the run from passing. */
  void skip(String name, String why, boolean named) throws IOException {
    terminal.println("skipped %-17s %s".formatted(Printable.of(name), why));
    skipped++;
    tallies.putIfAbsent(name, new ArrayList<>());
    missedNamed |= named;
  }

  /** Prints the summary, and returns the exit code. */
  int conclude() throws IOException {
    if (diffFile != null && !diffDrawn) {
      String why = allCompared ? "No differing pixels were found, so " : "";
      terminal.println(why + diffFile + " was not written.");
    }
    if (tallies.size() > 1) {
      terminal.println("");
      int width =
          tallies.keySet().stream().map(Printable::of).mapToInt(String::length).max().orElse(1);
      for (Map.Entry<String, List<Tally>> each : tallies.entrySet()) {
        terminal.println(
            StringUtils.rightPad(Printable.of(each.getKey()), width + 2)
                + summary(each.getValue()));
      }
    }
    List<Tally> all = tallies.values().stream().flatMap(List::stream).toList();
    long passed = all.stream().filter(Tally::passed).count();
    long failed = all.size() - passed;
    boolean good = passed > 0 && failed == 0 && !missedNamed;
    String counts = "%s ok, %s failed, %s skipped".formatted(passed, failed, skipped);
    terminal.println(terminal.passedOrFailed(good) + ": " + counts);
    if (good) {
      return ExitCode.OK;
    }
    return failed == 0 && missedNamed ? ExitCode.UNAVAILABLE : ExitCode.FAILED;
  }

  private static String summary(List<Tally> checks) {
    StringJoiner parts = new StringJoiner("; ").setEmptyValue("not run");
    checks.stream()
        .filter(check -> !check.passed)
        .collect(groupingBy(Tally::status, LinkedHashMap::new, mapping(Tally::size, joining(", "))))
        .forEach((status, sizes) -> parts.add(Printable.of(status) + " at N=" + sizes));
    long right = checks.stream().filter(Tally::passed).count();
    return (right == 0 ? parts : parts.add("right at " + right + (right == 1 ? " size" : " sizes")))
        .toString();
  }
}
