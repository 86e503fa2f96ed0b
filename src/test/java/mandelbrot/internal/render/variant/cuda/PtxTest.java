package mandelbrot.internal.render.variant.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

/** What can be known about the kernel without a GPU. */
class PtxTest {
  private static final Path DIRECTORY = Path.of("src/main/cuda");
  private static final String TWO = "0d4000000000000000";

  @Test
  void itWasMadeFromTodaysSource() throws IOException {
    String code = Files.readString(DIRECTORY.resolve("mandelbrot.cu")).replaceAll("//.*|\\s", "");
    assertThat(lines("mandelbrot.ptx").get(1))
        .as("mandelbrot.ptx is stale; run make-ptx.sh")
        .endsWith(DigestUtils.sha256Hex(code));
  }

  @Test
  void oldDriversCanLoadIt() throws IOException {
    assertThat(lines("mandelbrot.ptx")).contains(".version 6.0", ".target sm_50");
  }

  @Test
  void onlyDoublingIsFusedAndNothingElseMayBe() throws IOException {
    Set<String> twos = new HashSet<>(Set.of(TWO));
    int fused = 0;
    for (String line : lines("mandelbrot.ptx")) {
      String[] words = line.strip().split("[\\s,;]+");
      if (words[0].equals("mov.f64") && words[2].equals(TWO)) {
        twos.add(words[1]);
      } else if (words[0].matches("(add|sub|mul|div).*f64")) {
        assertThat(words[0]).endsWith(".rn.f64");
      } else if (words[0].matches("(fma|mad).*f64")) {
        assertThat(words[3]).as(line).isIn(twos);
        fused++;
      }
    }
    assertThat(fused).isPositive();
  }

  @Test
  void theHostLaunchesTilesOfTheKernelsHeight() throws IOException {
    assertThat(lines("mandelbrot.cu"))
        .anyMatch(line -> line.contains("TILE_ROWS = " + GpuFunction.TILE_ROWS + ";"));
  }

  private static List<String> lines(String file) throws IOException {
    return Files.readAllLines(DIRECTORY.resolve(file));
  }
}
