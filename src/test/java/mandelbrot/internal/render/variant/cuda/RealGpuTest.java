package mandelbrot.internal.render.variant.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.FutureTask;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.png.PngSink;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs wherever there is an NVIDIA GPU, and is skipped elsewhere. */
class RealGpuTest {
  @BeforeEach
  void needsAGpu() {
    assumeTrue(
        Cuda.HERE.pixelsPerSecond(Settings.using(Source.all())).isPresent(),
        () -> Cuda.HERE.describe().toString());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 9, 65, 196, 200, 1001, 7000, 16_000})
  void theDigestIsTheExpectedOne(int size) throws Exception {
    MessageDigest md5 = MessageDigest.getInstance("MD5");
    try (Renderer renderer = Cuda.HERE.open(size, Settings.using(Source.all()))) {
      renderer.renderPbm(size, md5::update);
    }
    assertThat(Files.readAllLines(Path.of("expected/MD5SUMS")))
        .contains(HexFormat.of().formatHex(md5.digest()) + "  mandelbrot-" + size + ".pbm");
  }

  @ParameterizedTest
  @CsvSource({"129,17", "364,1200", "1001,40000"})
  void smallBandsGiveTheSamePictureAgainFromAnotherThread(int size, long bound) throws Exception {
    try (Renderer renderer =
        Cuda.HERE.open(size, new Settings(1, Source.all(), 0, bound, Log.SILENT))) {
      byte[] first = Pictures.drawnBy(renderer);
      FutureTask<byte[]> second = new FutureTask<>(() -> Pictures.drawnBy(renderer));
      new Thread(second).start();
      assertThat(first).isEqualTo(second.get()).isEqualTo(Pictures.expected(size));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void itsPngIsThatOfTheCpu(int threads) throws Exception {
    List<String> digests = new ArrayList<>();
    for (Variant variant : List.of(Registry.CUDA, Registry.CERTIFIED)) {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      try (Renderer renderer = variant.open(20_001, Settings.using(Source.all()));
          PngSink png = new PngSink(20_001, threads, md5::update, bytes -> {})) {
        renderer.render(png);
      }
      digests.add(HexFormat.of().formatHex(md5.digest()));
    }
    assertThat(digests.get(0)).isEqualTo(digests.get(1));
  }

  @Test
  void aBadNumberListsTheGpus() {
    assertThatThrownBy(() -> Cuda.HERE.open(8, new Settings(1, Source.all(), 999, 100, Log.SILENT)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining(Cuda.HERE.describe().get(1));
  }
}
