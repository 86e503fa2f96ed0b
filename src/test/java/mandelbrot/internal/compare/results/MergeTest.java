package mandelbrot.internal.compare.results;

import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.file;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.verdicts.Report;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static Results with(String name, String flags) {
    return Samples.results(Samples.steady(Samples.flagged(Samples.variant("a"), name, flags), 1));
  }

  private static Report merged(Report first, Report second) {
    return Report.merged(List.of(first, second.with(Samples.on(1, second.results()))));
  }

  private static List<String> names(Results first, Results second) {
    return merged(report(first), report(second)).results().entries().stream()
        .map(Entry::name)
        .toList();
  }

  @Test
  void filesOfOneNameStayTwoEntriesAndAMendedOneReplacesItsFailure() {
    Report both =
        merged(
            report(results(crashed(file("ann/M.java")))),
            report(results(steady(file("bob/M.java"), 1))));
    Results mended = merged(both, report(results(steady(file("ann/M.java"), 1)))).results();
    assertThat(mended.failures()).isEmpty();
    assertThat(mended.entries()).map(Entry::name).containsExactly("bob/M.java", "ann/M.java");
  }

  @Test
  void aMergeSaysWhoWasCheckedLess() {
    Race ann = results(steady(file("ann/M.java"), 1)).races().get(0);
    Conditions strict = Conditions.now("", Mode.WHOLE_PROCESS, Output.CHECK, List.of(13));
    Report checked = report(Results.of(new Race(strict, ann.rows())));
    assertThat(merged(checked, report(results(steady(file("bob/M.java"), 1)))).results().warnings())
        .map(Warning::fact)
        .contains("bob/M.java ran without the check at N = 13 that others had to pass");
  }

  @Test
  void aReferenceIsKeptEvenIfItsNameGrows() {
    Report ann = report(results(steady(file("ann/M.java"), 1)), "M.java");
    assertThat(merged(report(results(steady(file("bob/M.java"), 1))), ann).reference())
        .isEqualTo("ann/M.java");
  }

  @Test
  void flagsThatAFileDoesNotNameAreKnownByTheirText() {
    assertThat(names(with("default", "-Xint"), with("default", "")))
        .containsExactly("a (-Xint)", "a (default)");
    assertThat(names(with("default", "-Xint"), with("slow", "-Xint"))).containsExactly("a");
  }

  @Test
  void aConfinedEntryDoesNotReplaceOneThatHadAllCores() {
    Results confined =
        Samples.results(Samples.steady(Samples.at(Samples.variant("a"), Dimension.CORES, "1"), 1));
    assertThat(names(with("default", ""), confined)).containsExactly("a", "a (1 core)");
  }
}
