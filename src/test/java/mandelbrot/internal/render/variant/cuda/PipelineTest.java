package mandelbrot.internal.render.variant.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.BandSink;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private final FakeDriver fake = new FakeDriver();

  @AfterEach
  void everythingIsReleased() {
    assertThat(fake.held).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1,1", "2,99", "7,3", "9,2", "65,200", "196,1000", "200,25", "200,4999", "200,5000"})
  void drawsThePictureWithinTheMemoryBound(int size, long bound) throws Exception {
    assertThat(draw(fake, size, settings(0, bound))).isEqualTo(Pictures.expected(size));
    assertThat(fake.largestAllocation).isBetween(1L, bound);
  }

  @ParameterizedTest
  @ValueSource(ints = {16_000, 160_000, 1_000_000})
  void memoryDoesNotGrowWithThePicture(int size) throws Exception {
    open(fake, size, Settings.using(Source.all())).close();
    assertThat(fake.largestAllocation).isBetween(1L, 16L << 20);
  }

  @ParameterizedTest
  @ValueSource(longs = {25, 50, 75, 1000, 5000})
  void aBandThatIsLentStaysAsItIsUntilItIsWritten(long bound) throws Exception {
    ByteArrayOutputStream raster = new ByteArrayOutputStream();
    BandSink late =
        new BandSink() {
          @Override
          public Piece piece() {
            throw new AssertionError("the GPU paints no bands on threads");
          }

          @Override
          public Loan lend(ByteBuffer rows) {
            return new Loan() {
              @Override
              public void await() {}

              @Override
              public void write() throws IOException {
                new StreamSink(raster).write(rows);
              }
            };
          }
        };
    try (Renderer renderer = open(fake, 200, settings(0, bound))) {
      renderer.render(late);
    }
    assertThat(Contract.reference(200))
        .hasSize(Pbm.header(200).length + raster.size())
        .endsWith(raster.toByteArray());
  }

  @Test
  void severalBandsAreUnderWayAtOnce() throws Exception {
    draw(fake, 200, settings(0, 1000));
    assertThat(fake.mostBusyStreams).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource({"700,99999", "99999,700", "25,25"})
  void bandsShrinkWhenMemoryIsRefused(long onDevice, long onHost) throws Exception {
    fake.deviceMemory = onDevice;
    fake.hostMemory = onHost;
    assertThat(draw(fake, 200, Settings.using(Source.all()))).isEqualTo(Pictures.expected(200));
  }

  @Test
  void aGpuWithoutRoomForOneRowIsUnavailable() {
    fake.deviceMemory = 24;
    assertThatThrownBy(() -> open(fake, 200, Settings.using(Source.all())))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll("GPU 0", "cuMemAlloc", "too little free memory", "nvidia-smi");
  }

  @Test
  void aBoundBelowOneRowSaysWhatARowTakes() {
    assertThatThrownBy(() -> open(fake, 200, settings(0, 24)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll("25 bytes", "--gpu-memory");
  }

  @Test
  void anotherThreadRendersOnTheChosenGpu() throws Exception {
    try (Renderer renderer = open(fake, 65, settings(1, 200))) {
      FutureTask<byte[]> task = new FutureTask<>(() -> Pictures.drawnBy(renderer));
      new Thread(task).start();
      assertThat(task.get()).isEqualTo(Pictures.expected(65));
    }
    assertThat(fake.gpusUsed).containsExactly(1);
  }

  @Test
  void aSinkMayUseAnotherContext() throws Exception {
    List<Integer> pieces = new ArrayList<>();
    try (Renderer renderer = open(fake, 16, settings(0, 4))) {
      renderer.render(
          bytes -> {
            pieces.add(bytes.remaining());
            fake.driver().cuCtxSetCurrent(-1);
          });
    }
    assertThat(pieces).hasSize(16);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 2})
  void aBadNumberListsTheGpusThatExist(int device) {
    assertThatThrownBy(() -> open(fake, 8, settings(device, 100)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll("no GPU " + device, "GPU 0 (Small", "GPU 1 (Large");
  }

  @ParameterizedTest
  @CsvSource({
    "cuDevicePrimaryCtxRetain,46,exclusive use",
    "cuDevicePrimaryCtxRetain,2,--device",
    "cuModuleLoadData,222,CUDA 11",
    "cuModuleLoadData,221,ptxjitcompiler"
  })
  void commonErrorsAreExplained(String call, int code, String words) {
    fake.errors.put(call, code);
    assertThatThrownBy(() -> open(fake, 8, Settings.using(Source.all())))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll(call, "error " + code, words);
  }

  @Test
  void anyCallMayFailAndIsNamedAndNothingLeaks() throws Exception {
    Settings twoSlots = settings(1, 2);
    Renderer renderer = open(fake, 5, twoSlots);
    int opening = fake.calls.size();
    Pictures.drawnBy(renderer);
    renderer.close();
    for (int number = 0; number < fake.calls.size(); number++) {
      FakeDriver failing = new FakeDriver();
      failing.failingCallNumber = number;
      assertThat(catchThrowable(() -> draw(failing, 5, twoSlots)))
          .as("call %d", number)
          .isInstanceOf(number < opening ? UnavailableException.class : RenderException.class)
          .hasMessageContaining(fake.calls.get(number) + " failed (error 999, CUDA_ERROR_FAKE)");
      assertThat(failing.held).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(bytes = {0, -1, 0x55})
  void aGarbageBandStopsThePictureBeforeItIsWritten(byte garbage) throws Exception {
    int[] launches = {0};
    fake.corruption =
        band -> {
          if (launches[0]++ == 10) {
            Arrays.fill(band, garbage);
          }
          return band;
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Renderer renderer = open(fake, 200, settings(0, 1000))) {
      assertThatThrownBy(() -> renderer.render(new StreamSink(out)))
          .isInstanceOf(RenderException.class)
          .hasMessageContainingAll("GPU 0", "wrong pixels", "from row 50 on");
    }
    assertThat(out.toByteArray()).isEqualTo(Pictures.expected(200, 0, 50));
  }

  @Test
  void theRightPictureLeftFromAnEarlierRenderDoesNotPass() throws Exception {
    try (Renderer renderer = open(fake, 64, Settings.using(Source.all()))) {
      Pictures.drawnBy(renderer);
      fake.losesCopies = true;
      assertThatThrownBy(() -> Pictures.drawnBy(renderer)).isInstanceOf(RenderException.class);
    }
  }

  @Test
  void aSinksErrorIsPassedOnAndTheNextRenderIsWhole() throws Exception {
    IOException full = new IOException("disk full");
    try (Renderer renderer = open(fake, 200, settings(0, 1000))) {
      assertThatThrownBy(
              () ->
                  renderer.render(
                      bytes -> {
                        throw full;
                      }))
          .isSameAs(full);
      assertThat(Pictures.drawnBy(renderer)).isEqualTo(Pictures.expected(200));
    }
  }

  @Test
  void aClosedRendererLeavesTheDriverAlone() throws Exception {
    Renderer renderer = open(fake, 8, Settings.using(Source.all()));
    renderer.close();
    fake.calls.clear();
    renderer.close();
    assertThatThrownBy(() -> Pictures.drawnBy(renderer)).isInstanceOf(IllegalStateException.class);
    assertThat(fake.calls).isEmpty();
  }

  @Test
  void theLogTellsTheLibraryTheGpuAndEachStage() throws Exception {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    draw(
        fake, 8, new Settings(1, Source.all(), 1, 100, new Log(new PrintStream(log, true, UTF_8))));
    assertThat(log.toString(UTF_8))
        .containsSubsequence(
            "libfake.so (CUDA 12.4)", "GPU 1 (Large", "kernel", "allocated", "wrote", "released");
  }

  @Test
  void theEstimateFollowsTheGpuAndCreatesNoContext() {
    assertThat(new Cuda(fake.search()).pixelsPerSecond(settings(0, 1)).orElseThrow())
        .isCloseTo(2e8, withinPercentage(1));
    assertThat(new Cuda(fake.search()).pixelsPerSecond(settings(1, 1)).orElseThrow())
        .isCloseTo(6.4e10, withinPercentage(1));
    assertThat(new Cuda(fake.search()).pixelsPerSecond(settings(2, 1))).isEmpty();
    assertThat(fake.gpusUsed).isEmpty();
  }

  private static Settings settings(int device, long memory) {
    return new Settings(1, Source.all(), device, memory, Log.SILENT);
  }

  private static Renderer open(FakeDriver fake, int size, Settings settings) throws Exception {
    return new Cuda(fake.search()).open(size, settings);
  }

  private static byte[] draw(FakeDriver fake, int size, Settings settings) throws Exception {
    try (Renderer renderer = open(fake, size, settings)) {
      return Pictures.drawnBy(renderer);
    }
  }
}
