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

  private static List<String> shown(String stderr) {
    return outcome(Ending.EXITED, 1, stderr).stderrLines().stream()
        .map(line -> line.substring("stderr: ".length()))
        .toList();
  }

  @Test
  void stderrFollowsInPrintableFormWithoutOurOwnWarning() {
    String stderr = "WARNING: Using incubator modules: jdk.incubator.vector\n1\r\n\n\033[31m2";
    assertThat(outcome(Ending.EXITED, 1, stderr).explain(LAUNCH).stream().skip(1))
        .containsExactly("stderr: 1", "stderr: \\x1b[31m2");
  }

  @Test
  void aJavaTraceKeepsEachCauseAndWhereItWasThrown() {
    String deep = "\tat a.b(A.java:1)\n".repeat(30);
    String trace =
        "Exception in thread \"main\" Oops\n\tat first\n"
            + deep
            + "Caused by: Why\n\tat Mine.row\n"
            + deep;
    assertThat(shown(trace))
        .containsSequence("Exception in thread \"main\" Oops", "  at first")
        .containsSequence("Caused by: Why", "  at Mine.row")
        .filteredOn("  [...]"::equals)
        .hasSize(2);
  }

  @Test
  void aPythonTraceKeepsItsLastFrameAndItsMessage() {
    String trace =
        "Traceback (most recent call last):\n"
            + "  File \"m.py\", line 9\n    f()\n".repeat(30)
            + "  File \"m.py\", line 2\n    1/0\n    ~^~\nZeroDivisionError\n";
    assertThat(shown(trace))
        .endsWith("  File \"m.py\", line 2", "    1/0", "    ~^~", "ZeroDivisionError");
  }

  @Test
  void aNodeTraceKeepsItsMessageAndTopFrameAfterMuchChatter() {
    String trace =
        "row done\n".repeat(500)
            + "m.js:1\nnull.x\n     ^\n\nTypeError: no x\n    at row (m.js:1:6)\n"
            + "    at node:internal\n".repeat(9)
            + "\nNode.js v20\n";
    assertThat(shown(trace))
        .containsSequence("TypeError: no x", "    at row (m.js:1:6)")
        .contains("[...]")
        .hasSize(20);
  }

  @Test
  void anEndlessLineIsCut() {
    assertThat(shown("x".repeat(9000))).containsExactly("x".repeat(500) + "[...]");
  }
}
