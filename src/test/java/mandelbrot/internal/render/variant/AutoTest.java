package mandelbrot.internal.render.variant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoTest {
  @TempDir Path dir;
  private final ByteArrayOutputStream warnings = new ByteArrayOutputStream();

  private static String plan(Machine machine, String variant) {
    List<Plan.Range> ranges = List.of(new Plan.Range(1, Plane.MAX_SIZE, variant));
    return PlanFile.format(new Plan(Plan.conditions(machine), ranges, List.of()));
  }

  /** Renders, checks the picture, and returns the verbose log. */
  private String render(String plan, Set<Source> sources) throws Exception {
    ByteArrayOutputStream told = new ByteArrayOutputStream();
    File file = Files.writeString(dir.resolve("plan"), plan).toFile();
    Auto auto = new Auto(sources, file, new PrintStream(warnings, true, UTF_8));
    Settings settings =
        new Settings(2, sources, 999, 1 << 20, new Log(new PrintStream(told, true, UTF_8)));
    assertThat(Contract.of(auto.open(99, settings), 99)).isEqualTo(Contract.reference(99));
    return told.toString(UTF_8);
  }

  @Test
  void followsAPlanFromThisMachine() throws Exception {
    assertThat(render(plan(Host.describe(), "thread-per-row"), Source.all()))
        .contains("chose thread-per-row");
    assertThat(warnings.size()).isZero();
  }

  @Test
  void sourcesOverrideThePlan() throws Exception {
    assertThat(render(plan(Host.describe(), "certified"), Set.of()))
        .contains("chose single-threaded");
  }

  @Test
  void aPlanFromElsewhereGetsOneWarningThatNamesTheDifference() throws Exception {
    Machine here = Host.describe();
    Machine other = new Machine(here.cpu(), 999, here.os(), here.jdk(), here.gpu(), here.build());
    assertThat(render(plan(other, "thread-per-row"), Source.all()))
        .doesNotContain("thread-per-row");
    assertThat(warnings.toString(UTF_8))
        .hasLineCount(1)
        .contains("cores was 999", "tune")
        .doesNotContain("jdk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "retired", "two words"})
  void aPlanThatCannotBeFollowedStillGivesThePicture(String variant) throws Exception {
    render(plan(Host.describe(), variant), Source.all());
    assertThat(warnings.toString(UTF_8)).hasLineCount(1).contains("tune");
  }

  @Test
  void theBuiltInRuleKeepsToTheSources() {
    assertThat(ranking(Source.THREADS, Source.SIMD, Source.SHORTCUTS))
        .containsExactly(Registry.CERTIFIED);
    assertThat(ranking(Source.THREADS, Source.SIMD))
        .containsExactly(Registry.VECTOR, Registry.AUTO_VECTORISED);
    assertThat(ranking(Source.THREADS, Source.SIMD, Source.MACHINE_CODE))
        .startsWith(Registry.MACHINE_CODE, Registry.VECTOR);
    assertThat(ranking(Source.THREADS, Source.SIMD, Source.MACHINE_CODE, Source.SHORTCUTS))
        .startsWith(Registry.CERTIFIED);
    assertThat(BuiltInRule.ranking(1000, Settings.using(Source.all())))
        .startsWith(Registry.MACHINE_CODE);
    assertThat(ranking(Source.THREADS)).containsExactly(Registry.UNROLLED_DOUBLES);
    assertThat(ranking(Source.SIMD, Source.SHORTCUTS)).isEmpty();
  }

  @Test
  void aPlanPastTheSizeLimitIsRefusedByName() throws Exception {
    render(plan(Host.describe(), "vector") + "#".repeat(1 << 20), Source.all());
    assertThat(warnings.toString(UTF_8)).hasLineCount(1).contains("1 MiB");
  }

  private static List<Registry> ranking(Source... sources) {
    return BuiltInRule.ranking(16000, new Settings(1, Set.of(sources), 0, 0, Log.SILENT));
  }
}
