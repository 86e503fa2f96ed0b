package mandelbrot.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.process.Outcome.Ending;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeTest {
  private static final Launch LAUNCH =
      new Launch(List.of("./prog", "8"), Map.of(), Duration.ofMillis(1500));

  private static Outcome outcome(Ending ending, int status, String stderr) {
    return new Outcome(ending, status, stderr, new Usage(0, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "EXITED | 0 | finished | exit status 0.",
        "EXITED | 3 | crashed | exit status 3.",
        "EXITED | 139 | crashed | how a shell reports signal 11 (SIGSEGV",
        "KILLED | 9 | killed | signal 9 (SIGKILL",
        "KILLED | 40 | killed | signal 40.",
        "TIMED_OUT | 9 | timed out | 1.5 s. If it needs longer, raise --timeout",
        "NOT_STARTED | 127 | not found | program './prog' was not found",
        "NOT_STARTED | 126 | not executable | program './prog' is not executable",
        "FLOODED_STDERR | 9 | flooded stderr | more than 16 MB",
        "STOPPED_BY_READER | 9 | stopped | before the end of its output"
      })
  void everyEndingIsNamedAndExplained(Ending ending, int status, String summary, String words) {
    Outcome outcome = outcome(ending, status, "");
    assertThat(outcome.summary()).isEqualTo(summary);
    assertThat(outcome.explain(LAUNCH)).singleElement().asString().contains(words);
  }

  @Test
  void status127MeansNotFoundOnlyWhenAShellSaysSo() {
    assertThat(outcome(Ending.EXITED, 127, "sh: 1: x: not found").summary()).isEqualTo("not found");
    assertThat(outcome(Ending.EXITED, 127, "").summary()).isEqualTo("crashed");
  }

  @Test
  void theLastLinesOfStderrFollowInPrintableForm() {
    List<String> lines = outcome(Ending.EXITED, 1, "1\n2\n3\r\n\n4\n5\n\033[31m6").explain(LAUNCH);
    assertThat(lines.subList(1, lines.size()))
        .containsExactly("stderr: 2", "stderr: 3", "stderr: 4", "stderr: 5", "stderr: \\x1b[31m6");
  }

  @Test
  void aCrashShowsItsExceptionHoweverDeepTheStack() {
    String trace = "Exception in thread \"main\" Oops\n" + "\tat a.b(A.java:1)\n".repeat(9);
    assertThat(new Outcome(Outcome.Ending.EXITED, 1, trace, new Usage(1, null)).stderrLines())
        .hasSize(6)
        .startsWith("stderr: Exception in thread \"main\" Oops", "stderr:   at a.b(A.java:1)");
  }
}
