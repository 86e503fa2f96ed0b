package mandelbrot.internal.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Check.Verdict;
import mandelbrot.internal.verify.diagnose.DiffPicture;
import mandelbrot.internal.verify.diagnose.Finding;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Prints the checks of {@code verify}, then a line for each program, and then the verdict. A check
 * that passes is printed at once. One that fails waits for the program's other sizes, which may
 * refute its cause or share it.
 */
final class CheckList {
  private static final String INDENT = "        ";

  /** One run of a variant or a program. */
  interface Attempt<E extends Exception> {
    Check check(int size) throws E, IOException;
  }

  /**
   * The runs at one size. A race shows as runs that do not all end alike.
   *
   * @param ways how many different results the wrong runs had
   * @param shown the run that is diagnosed, which is the first wrong one
   */
  private record Runs(int count, int wrong, int ways, int shown, int timeouts) {
    List<String> summary() {
      if (count == 1) {
        return List.of();
      }
      if (wrong == 0) {
        return List.of("All " + count + " runs were right.");
      }
      if (wrong == count && ways == 1) {
        return List.of("All " + count + " runs were wrong, in the same way.");
      }
      String how = ways == 1 ? "in the same way" : "in " + ways + " different ways";
      return List.of(
          "%s of %s runs %s; the one above is run %s."
              .formatted(wrong, count, wrong == 1 ? "was wrong" : "were wrong, " + how, shown),
          "The result varies from run to run: look for a race, or for memory that is never set.");
    }
  }

  private record Tally(boolean passed, String status, String size) {}

  private record Result(Check check, Runs runs) {}

  /** What failures must have in common to share a diagnosis. */
  private record Likeness(String status, List<String> remarks, List<Finding> faults, Runs runs) {}

  private final Terminal terminal;
  private final @Nullable Path diffFile;
  private final int repeats;

  /** Each program's checks, without their diagnoses, which can be large. */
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
  <E extends Exception> void check(String name, List<Integer> sizes, Attempt<E> attempt)
      throws E, IOException {
    List<Result> results = new ArrayList<>();
    List<String> untried = new ArrayList<>();
    int tooLarge = Integer.MAX_VALUE;
    try {
      for (int size : sizes) {
        if (size > tooLarge) {
          untried.add("" + size);
          continue;
        }
        Result result = repeat(attempt, size);
        results.add(result);
        count(name, result);
        tooLarge = result.runs.timeouts == repeats ? size : tooLarge;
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
    Result result = new Result(check, new Runs(1, 0, 0, 1, 0));
    count(name, result);
    printFailures(name, List.of(result));
  }

  private <E extends Exception> Result repeat(Attempt<E> attempt, int size) throws E, IOException {
    Check shown = attempt.check(size);
    Set<List<String>> ways = new HashSet<>();
    int shownRun = 1;
    int wrong = 0;
    int timeouts = 0;
    for (int run = 1; run <= repeats; run++) {
      Check check = run == 1 ? shown : attempt.check(size);
      if (!check.passed()) {
        ways.add(List.of(check.status(), check.digest()));
        timeouts += check.verdict() == Verdict.TIMED_OUT ? 1 : 0;
        if (wrong++ == 0) {
          shown = check;
          shownRun = run;
        }
      }
    }
    return new Result(shown, new Runs(repeats, wrong, ways.size(), shownRun, timeouts));
  }

  /** Counts a result, and prints it if it passed. */
  private void count(String name, Result result) throws IOException {
    Check check = result.check;
    tallies
        .computeIfAbsent(name, key -> new ArrayList<>())
        .add(new Tally(check.passed(), check.status(), size(check)));
    allCompared &= check.passed() || check.diagnosis().diff().isPresent();
    if (check.passed()) {
      printLine(name, List.of(check), check.digest() + " matches " + check.source());
      printIndented(result.runs.summary());
    }
  }

  /** Explains each way to fail once, and lists the other sizes that failed like that in a line. */
  private void printFailures(String name, List<Result> results) throws IOException {
    List<Check> checks = Check.reconciled(results.stream().map(Result::check).toList());
    Map<Likeness, List<Check>> groups = new LinkedHashMap<>();
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      if (!check.passed()) {
        List<Finding> faults = check.diagnosis().faults();
        Likeness key = new Likeness(check.status(), check.remarks(), faults, results.get(i).runs);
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
      printIndented(group.getKey().runs.summary());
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
