package mandelbrot.internal.variant.simd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import mandelbrot.internal.image.RowSink;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.Registry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The instructions and compilers that a JVM uses are fixed, so each case starts its own. */
class OtherJvmsTest {
  private static String run(String flags, String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    // Most of the flags are for x86 only.
    command.addAll(List.of(("-XX:+IgnoreUnrecognizedVMOptions " + flags).split(" ")));
    command.addAll(List.of("--add-modules=" + VectorGate.MODULE, "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), OtherJvmsTest.class.getName()));
    command.addAll(List.of(args));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new String(child.getInputStream().readAllBytes(), UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:UseAVX=3 -Dmandelbrot.turns=1",
        "-XX:UseAVX=3 -Dmandelbrot.turns=2",
        "-XX:UseAVX=2",
        "-XX:UseAVX=1 -XX:-UseFMA",
        "-XX:UseAVX=0"
      })
  void vectorsAreRightAndStayOffTheHeapWithAnyInstructions(String flags) throws IOException {
    assertThat(run(flags)).contains("certified is right", "0 wrong tiles, few collections");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:TieredStopAtLevel=3", "-XX:MaxVectorSize=8", "-Xint"})
  void vectorNamesTheSettingThatWouldMakeItCrawlAndCertifiedDoesWithout(String flag)
      throws IOException {
    assertThat(run(flag)).contains("certified is right", flag, "auto-vectorised");
  }

  @Test
  void vectorsThatStayOnTheHeapForNoKnownReasonAreRefusedToo() throws IOException {
    assertThat(run("-XX:+UnlockExperimentalVMOptions -XX:-EnableVectorSupport"))
        .contains("certified is right", "leaves the vectors on the heap");
  }

  @Test
  void anotherThreadsGarbageIsNotTakenForVectors() throws IOException {
    // Compiled this early, the kernel runs through its rounds before the clock raises a doubt.
    String early = " -Xbatch -XX:CompileCommand=CompileThresholdScaling,*::lanesInside,0.05";
    assertThat(run("-Dlitter=true -XX:+UseSerialGC -Xmn8m" + early)).contains("opened");
  }

  @Test
  void certifiedFinishesALargePictureInASmallHeap() throws IOException {
    assertThat(run("-Xmx12m -Xmn4m -XX:+UseSerialGC -XX:ActiveProcessorCount=4", "48000"))
        .contains("rendered");
  }

  public static void main(String[] args) throws Exception {
    Settings settings = Settings.defaults();
    if (Boolean.getBoolean("litter")) {
      litter();
      Tiles.vectors(settings.log());
      System.out.println("opened");
      return;
    }
    if (args.length > 0) {
      Registry.CERTIFIED.open(Integer.parseInt(args[0]), settings).render(bytes -> {});
      System.out.println("rendered");
      return;
    }
    // Large enough for certified to want the Vector API, and cut short after its first rows.
    System.out.println(
        "certified is "
            + (firstRowsOf(Registry.CERTIFIED) == firstRowsOf(Registry.THREAD_PER_ROW)
                ? "right"
                : "wrong"));
    try {
      int wrong = TileTest.wrongTiles(Tiles.vectors(settings.log()).create());
      long before = collections();
      Registry.VECTOR.open(4000, settings).render(bytes -> {});
      // On the heap, this picture's vectors would take tens of gigabytes.
      System.out.println(
          wrong
              + " wrong tiles, "
              + (collections() - before < 10 ? "few" : "many")
              + " collections");
    } catch (UnavailableException e) {
      System.out.println(e.getMessage());
    }
  }

  private static void litter() {
    AtomicReference<byte[]> last = new AtomicReference<>();
    Thread thread = new Thread(() -> Stream.generate(() -> new byte[4096]).forEach(last::set));
    thread.setDaemon(true);
    thread.start();
  }

  private static long firstRowsOf(Registry variant) {
    CRC32 crc = new CRC32();
    RowSink rows =
        new RowSink(16000) {
          @Override
          protected void row(int y, byte[] bits) throws IOException {
            crc.update(bits);
            if (y == 20) {
              throw new IOException("enough");
            }
          }
        };
    assertThatIOException()
        .isThrownBy(() -> variant.open(16000, Settings.defaults().withThreads(1)).render(rows))
        .withMessage("enough");
    return crc.getValue();
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(collector -> collector.getCollectionCount())
        .sum();
  }
}
