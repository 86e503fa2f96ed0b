package mandelbrot.internal.compare.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.ExecSyntax;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineupTest {
  private static final List<Jdk> JDKS =
      List.of(jdk("17.0.9"), jdk("17.0.15"), jdk("25"), jdk("25.0.1"), jdk("170"));
  private static final Program VECTOR = new VariantProgram(Registry.VECTOR, List.of());

  private final Preparations preparations =
      new Preparations(
          (launch, reader) -> new Outcome(Outcome.Ending.EXITED, 0, "", new Usage(1, null)));

  private static Jdk jdk(String version) {
    return new Jdk(Path.of("jre-" + version), version);
  }

  private static Program outside(String spec) {
    return ExecSyntax.parse(spec);
  }

  private static List<Lineup.Slot> sweep(List<Jdk> jdks, List<String> flags, Program... programs) {
    Settings settings =
        new Settings(
            4, Set.of(Source.THREADS, Source.SIMD, Source.MACHINE_CODE), 1, 4096, Log.SILENT);
    List<JvmFlags> sets = flags.stream().map(JvmFlags::parse).toList();
    return new Lineup(
            List.of(programs),
            List.of(8),
            Lineup.UNCONFINED,
            List.of(1, 2),
            jdks,
            sets,
            settings,
            Duration.ZERO)
        .slots();
  }

  @Test
  void eachEntrantIsSweptThroughWhatAppliesToItAndNamedForThat() {
    List<Lineup.Slot> contenders =
        sweep(
            List.of(jdk("17"), jdk("25")),
            List.of("g1=-XX:+UseG1GC", "default="),
            VECTOR,
            JavaProgram.at(Path.of("Mine.java")),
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
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects the quoting of sh")
  void theConditionsReachTheCommandLine() throws Exception {
    List<Lineup.Slot> contenders =
        sweep(List.of(jdk("25")), List.of("x=-Xss1m '-Da=b c'"), VECTOR, outside("a -t={threads}"));
    assertThat(prepare(contenders.get(1)).recipe().commandLine())
        .contains("-Xss1m '-Da=b c' -jar")
        .endsWith("vector 8 --threads=2 --sources=-shortcuts,-cuda --device=1 --gpu-memory=4096");
    assertThat(prepare(contenders.get(3)).launch().command()).containsExactly("a", "-t=2", "8");
  }

  @Test
  void aJreCannotCompileAndSaysSo() {
    Lineup.Slot mine =
        sweep(List.of(jdk("17")), List.of("default="), JavaProgram.at(Path.of("M"))).get(0);
    assertThat(catchThrowableOfType(EntryFailure.class, () -> prepare(mine)).diagnosis().get(0))
        .startsWith("jre-17 is only a JRE");
  }

  @Test
  void filesAreNamedByAsLittleAsTellsThemApart() {
    Program[] files =
        Stream.of("./M.java", "a/x/M.java", "b/x/M.java", "c/y/M.java", "/d/N.java")
            .map(file -> JavaProgram.at(Path.of(file)))
            .toArray(Program[]::new);
    assertThat(sweep(List.of(jdk("17")), List.of("default="), files))
        .extracting(planned -> planned.entry().name())
        .containsExactly("M.java", "a/x/M.java", "b/x/M.java", "y/M.java", "N.java");
  }

  @Test
  void aFileHasOnePathHoweverItIsTyped() {
    assertThat(
            List.of(
                "a/M.java",
                "./a//M.java",
                "b/../a/M.java",
                Path.of("a/M.java").toAbsolutePath().toString()))
        .map(typed -> JavaProgram.at(Path.of(typed)).path())
        .containsOnly("a/M.java");
  }

  @Test
  void aJdkIsFoundWhereTheLauncherFindsIt(@TempDir Path brew) throws IOException {
    Path home =
        Files.createDirectories(brew.resolve("libexec/openjdk.jdk/Contents/Home/bin")).getParent();
    Files.writeString(home.resolve("release"), "JAVA_VERSION=\"21.0.2\"");
    assertThatThrownBy(() -> Jdk.at(brew)).hasMessageEndingWith("that this system can run");
    for (String java : List.of("bin/java", "bin/java.exe")) {
      assertThat(Files.createFile(home.resolve(java)).toFile().setExecutable(true)).isTrue();
    }
    assertThat(Jdk.at(brew)).isEqualTo(new Jdk(home, "21.0.2"));
    assertThat(Jdk.installed()).contains(Jdk.current());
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
  @ValueSource(strings = {"", "g1", "=-Xmx1g"})
  void onlyFlagsMayStandWithoutAName(String spec) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> JvmFlags.parse(spec))
        .withMessageContaining("NAME=FLAGS");
  }

  @Test
  void flagsAloneAreTheirOwnName() {
    assertThat(JvmFlags.parse("-XX:UseAVX=2"))
        .isEqualTo(new JvmFlags("-XX:UseAVX=2", List.of("-XX:UseAVX=2")));
  }

  private Program.Prepared prepare(Lineup.Slot planned) throws Exception {
    return planned.program().prepare(planned.setup(), preparations);
  }
}
