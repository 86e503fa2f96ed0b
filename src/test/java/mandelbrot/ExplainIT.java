package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code explain} on real programs, each with a cause planted in one line. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class ExplainIT {
  /** Its placeholders are in lines 6, 11, 20 and 22. It has static state. */
  private static final String PROGRAM =
      """
      import java.util.concurrent.*;
      public class Mine {
        static int n; static byte[][] rows; static volatile Object kept;
        static int pixel(double cr, double ci) {
          double zr = 0, zi = 0;
          for (int i = 0; i < 50; i++) { STEP
            double t = zr * zr - zi * zi + cr; zi = 2.0 * zr * zi + ci; zr = t;
            if (zr * zr + zi * zi > 4.0) return 0; }
          return 1; }
        static Object task(int y) throws Exception {
          ROW
          return null; }
        static void row(int y) {
          rows[y] = new byte[(n + 7) / 8];
          for (int x = 0; x < n; x++) rows[y][x / 8] |= pixel(2.0 * x / n - 1.5, 2.0 * y / n - 1.0) << (7 - x % 8); }
        public static void main(String[] args) throws Exception {
          n = Integer.parseInt(args[0]); rows = new byte[n][]; ExecutorService pool = Executors.newFixedThreadPool(2);
          for (int i = 0; i < n; i++) { int y = i; pool.submit(() -> task(y)); }
          pool.shutdown(); System.out.print("P4\\n" + n + " " + n + "\\n");
          WAIT
          pool.awaitTermination(1, TimeUnit.HOURS);
          WRITE
          System.out.flush(); END }
      }
      """;

  private static final Map<String, String> SOUND =
      Map.of(
          "STEP",
          "",
          "ROW",
          "row(y);",
          "WAIT",
          "",
          "WRITE",
          "for (byte[] row : rows) System.out.write(row);",
          "END",
          "System.exit(0);");

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void unpack() throws Exception {
    shell = Shell.withSharedDistribution(dir);
  }

  private void plant(String place, String code) throws IOException {
    Map<String, String> parts = new HashMap<>(SOUND);
    parts.put(place, code);
    String text =
        Pattern.compile(String.join("|", SOUND.keySet()))
            .matcher(PROGRAM)
            .replaceAll(found -> parts.get(found.group()));
    Files.writeString(dir.resolve("Mine.java"), text);
  }

  @Test
  void aSleepIsNamedWithItsTextAndOnlyKeepLeavesAnything() throws Exception {
    plant("WAIT", "Thread.sleep(600);");
    Shell.Result result =
        shell.run(
            """
            mkdir 'a, b'; JAVA_TOOL_OPTIONS="'-Djava.io.tmpdir=$PWD/a, b'" "$M" explain Mine.java --size 200 --keep kept
            echo "left: $(ls -A 'a, b')."
            """);
    assertThat(result.out())
        .as(result.err())
        .containsPattern("Mine.java:20 +sleeping +Thread.sleep\\(600\\);")
        .contains("1. Mine.java:20 sleeps", "left: .");
    assertThat(dir.resolve("kept/Mine.java/profile.jfr")).isNotEmptyFile();
  }

  @ParameterizedTest
  @Tag("exhaustive")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ROW   | row(y); if (y % 4 == 0) System.gc();                                | Mine.java:11 calls System.gc()
          ROW   | synchronized (Mine.class) { row(y); }                               | Mine.java:11 waiting for a lock
          STEP  | kept = new double[] {zr, zi, cr, ci};                               | Mine.java:6 allocates
          STEP  | if (Math.pow(zr * zr + 1, 1.5) < 0) return 1;                       | Mine.java:6 spends its time in Math.pow
          WRITE | for (byte[] r : rows) for (byte b : r) { System.out.write(b); System.out.flush(); } | Mine.java:22 spends its time writing
          END   | new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new SynchronousQueue<>()).submit(() -> 1); | started at Mine.java:23, idles after
          """)
  void aPlantedCauseIsNamed(String place, String code, String said) throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    plant(place, code);
    // Other tests take the cores that a lock would leave idle, so it may cost too little for
    // advice.
    assertThat(shell.run("\"$M\" explain Mine.java --size 2000").out().replaceAll(" +", " "))
        .contains(said);
  }

  @Test
  @Tag("exhaustive")
  void aJarGetsMethodsAndAJvmThatLeavesNoRecordingGetsNoGuess() throws Exception {
    plant("WAIT", "Thread.sleep(300);");
    String jar =
        "\"$JAVA_HOME/bin/javac\" -d c Mine.java && \"$JAVA_HOME/bin/jar\" cfe m.jar Mine -C c . &&"
            + " \"$M\" explain m.jar --size 200 --jvm small=-Xmx64m";
    assertThat(shell.run(jar).out()).contains("1. Mine.main:20 sleeps");
    String bare = "\"$JAVA_HOME/bin/jlink\" --add-modules java.base --output bare && ";
    assertThat(shell.run(bare + "\"$M\" explain m.jar --size 200 --jdk bare").out())
        .contains("its JDK has no flight recorder")
        .doesNotContain("sleeps");
    plant("END", "Thread.sleep(300); Runtime.getRuntime().halt(0);");
    assertThat(shell.run("\"$M\" explain Mine.java --size 200").out())
        .contains("halted its JVM")
        .doesNotContain("sleeps");
  }

  @Test
  void aCommandIsSeenFromOutsideAndAWrongEntryGetsNoFigures() throws Exception {
    Files.write(dir.resolve("13"), Contract.reference(13));
    assertThat(shell.run("\"$M\" explain --size 13 --exec 'late=sleep 0.1; cat'").out())
        .contains("CPU time", "since it is a command")
        .doesNotContain("would save");
    Shell.Result wrong = shell.run("\"$M\" explain --size 13 --exec 'cut=head -c 20'");
    assertThat(wrong.status()).isOne();
    assertThat(wrong.out()).startsWith("cut: wrong output").doesNotContain(" takes ");
  }
}
