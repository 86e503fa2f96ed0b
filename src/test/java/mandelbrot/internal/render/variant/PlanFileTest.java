package mandelbrot.internal.render.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import mandelbrot.internal.contract.Plane;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFileTest {
  private static final Path SAMPLE = Path.of("src/test/resources/plan-v1.txt");

  @Test
  void aVersion1PlanOpensWhole() throws IOException {
    Plan plan = PlanFile.read(SAMPLE.toFile());
    assertThat(plan.measuredOn()).containsEntry("cores", "2").containsEntry("gpu", "none");
    assertThat(plan.winner(1)).isEqualTo("single-threaded");
    assertThat(plan.winner(1_000_000)).isEqualTo("certified");
    assertThat(PlanFile.format(plan)).isEqualTo(Files.readString(SAMPLE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void opensAsWindowsEditorsSaveIt(String charset, @TempDir Path dir) throws IOException {
    String text = "\ufeff" + Files.readString(SAMPLE).replace("\n", " \r\n");
    Path saved = Files.writeString(dir.resolve("plan"), text, Charset.forName(charset));
    assertThat(PlanFile.read(saved.toFile())).isEqualTo(PlanFile.read(SAMPLE.toFile()));
  }

  @ParameterizedTest
  @CsvSource({
    "mandelbrot-plan 1, mandelbrot-plan 2, line 1 gives format version 2",
    "end, '', cut short",
    "use 1 , use 2 , does not start where",
    "1000000, 999999, does not cover every size",
    "cores 2, '', does not name its machine",
    "time 200, time two, whole number"
  })
  void damageIsNamed(String intact, String damaged, String message) throws IOException {
    String text = Files.readString(SAMPLE).replace(intact, damaged);
    assertThatThrownBy(() -> PlanFile.parse(text)).hasMessageContaining(message);
  }

  @Property(tries = 500, seed = "7")
  void aMutatedPlanCoversEverySizeOrIsRefusedClearly(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(Files.readString(SAMPLE));
    int at = random.nextInt(text.length());
    text.replace(at, at + random.nextInt(12), "" + (char) random.nextInt(128));
    try {
      assertThat(PlanFile.parse(text.toString()).winner(Plane.MAX_SIZE)).isNotEmpty();
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage()).matches("(?s)(line \\d+|it) .+");
    }
  }
}
