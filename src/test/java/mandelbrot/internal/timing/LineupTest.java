package mandelbrot.internal.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.variant.Registry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineupTest {
  private static final List<Jdk> JDKS =
      List.of(jdk("17.0.9"), jdk("17.0.15"), jdk("25"), jdk("25.0.1"), jdk("170"));
  private static final Entrant VECTOR = new VariantEntrant(Registry.VECTOR, List.of());

  private final Workshop workshop =
      new Workshop(
          (launch, reader) -> new Outcome(Outcome.Ending.EXITED, 0, "", new Usage(1, null)));

  private static Jdk jdk(String version) {
    return new Jdk(Path.of("jre-" + version), version);
  }

  private static Entrant outside(String spec) {
    return new OutsideProgram(Program.parse(spec), null);
  }

  private static List<Contender> sweep(List<Jdk> jdks, List<String> flags, Entrant... entrants) {
    Settings settings = new Settings(4, Set.of(Source.THREADS, Source.SIMD), 1, 4096, Log.SILENT);
    List<JvmFlags> sets = flags.stream().map(JvmFlags::parse).toList();
    return new Lineup(List.of(8), List.of(1, 2), jdks, sets, settings, Duration.ZERO)
        .of(List.of(entrants));
  }

  @Test
  void eachEntrantIsSweptThroughWhatAppliesToItAndNamedForThat() {
    List<Contender> contenders =
        sweep(
            List.of(jdk("17"), jdk("25")),
            List.of("g1=-XX:+UseG1GC", "default="),
            VECTOR,
            new JavaFile("Mine.java", Path.of("Mine.java")),
            outside("omp=a -t {threads}"),
            outside("plain=a"));
    assertThat(contenders)
        .extracting(c -> c.entry().name())
        .hasSize(8 + 4 + 2 + 1)
        .doesNotHaveDuplicates()
        .contains(
            "vector (1 thread, JDK 17, g1)",
            "Mine.java (JDK 25, default)",
            "omp (2 threads)",
            "plain");
  }

  @Test
  void theConditionsReachTheCommandLine() throws Exception {
    List<Contender> contenders =
        sweep(List.of(jdk("25")), List.of("x=-Xss1m '-Da=b c'"), VECTOR, outside("a -t={threads}"));
    assertThat(contenders.get(1).prepare(workshop).recipe().commandLine())
        .contains("-Xss1m '-Da=b c' -jar")
        .endsWith("vector 8 --threads=2 --sources=-shortcuts,-cuda --device=1 --gpu-memory=4096");
    assertThat(contenders.get(3).prepare(workshop).launch().command())
        .containsExactly("a", "-t=2", "8");
  }

  @Test
  void aJreCannotCompileAndSaysSo() {
    Contender mine =
        sweep(List.of(jdk("17")), List.of("default="), new JavaFile("M", Path.of("M"))).get(0);
    Failure failure =
        catchThrowableOfType(NotPreparedException.class, () -> mine.prepare(workshop))
            .failureOf(mine.entry());
    assertThat(failure.diagnosis().get(0)).startsWith("jre-17 is only a JRE");
  }

  @Test
  void filesAreNamedByAsLittleAsTellsThemApart() {
    List<Path> files =
        Stream.of("./M.java", "a/x/M.java", "b/x/M.java", "c/y/M.java", "/d/N.java")
            .map(Path::of)
            .toList();
    assertThat(files)
        .extracting(file -> JavaFile.among(files, file).name().replace('\\', '/'))
        .containsExactly("M.java", "a/x/M.java", "b/x/M.java", "y/M.java", "N.java");
  }

  @Test
  void aVersionFindsTheNewestJdkThatHasIt() throws IOException {
    assertThat(Jdk.withVersion("17", JDKS).version()).isEqualTo("17.0.15");
    assertThat(Jdk.withVersion("17.0.9", JDKS).version()).isEqualTo("17.0.9");
    assertThat(Jdk.withVersion("25", JDKS).version()).isEqualTo("25.0.1");
    assertThatIOException()
        .isThrownBy(() -> Jdk.withVersion("17.0.1", JDKS))
        .withMessageContaining("no JDK 17.0.1, only 17.0.15, 17.0.9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "g1", "=-Xmx1g", "-XX:UseAVX=2"})
  void flagsNeedAName(String spec) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JvmFlags.parse(spec))
        .withMessageContaining("NAME=FLAGS");
  }
}
