package mandelbrot.internal.render.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import mandelbrot.ChildJvm;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.KernelContract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.certified.CertifiedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The instructions and compilers that a JVM uses are fixed, so each case starts its own. */
class OtherJvmsTest {
  private static String run(String flags, String... args) throws Exception {
    // Most of the flags are for x86 only.
    List<String> start =
        new ArrayList<>(
            List.of(
                ChildJvm.JAVA,
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--add-modules=" + VectorGate.MODULE));
    start.addAll(List.of(flags.split(" ")));
    return ChildJvm.run(start, OtherJvmsTest.class, args);
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:UseAVX=3, avx512f, 512",
    "-XX:UseAVX=2, avx2, 256",
    "-XX:UseAVX=1 -XX:-UseFMA, avx, 256",
    "-XX:UseAVX=0, sse2, 128"
  })
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc/cpuinfo")
  void vectorsAreRightAndStayOffTheHeapWithAnyInstructions(String flags, String needs, int bits)
      throws Exception {
    assumeTrue(
        Files.readString(Path.of("/proc/cpuinfo")).contains(" " + needs + " "),
        "this processor lacks " + needs);
    assertThat(run(flags))
        .contains("certified is right", bits + " bits, 0 wrong bytes, few collections");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:TieredStopAtLevel=3", "-XX:MaxVectorSize=8", "-Xint"})
  void vectorNamesTheSettingThatWouldMakeItCrawlAndCertifiedDoesWithout(String flag)
      throws Exception {
    assertThat(run(flag)).contains("certified is right", flag, "auto-vectorised");
  }

  @Test
  @Tag("exhaustive")
  void vectorsThatStayOnTheHeapForNoKnownReasonAreRefusedToo() throws Exception {
    assertThat(run("-XX:+UnlockExperimentalVMOptions -XX:-EnableVectorSupport"))
        .contains("certified is right", "leaves the vectors on the heap");
  }

  @Test
  void anotherThreadsGarbageIsNotTakenForVectors() throws Exception {
    // Compiled this early, the kernel runs through its rounds before the clock raises a doubt.
    String early = " -Xbatch -XX:CompileCommand=CompileThresholdScaling,*::lanesInside,0.05";
    assertThat(run("-Dlitter=true -XX:+UseSerialGC -Xmn8m" + early)).contains("opened");
  }

  @Test
  void theWarmUpWaitsAsLongAsAnotherThreadWorks() {
    long end = System.nanoTime() + 700_000_000;
    Thread compiler =
        new Thread(
            () -> {
              while (System.nanoTime() < end) {
                Thread.onSpinWait();
              }
            });
    compiler.start();
    WarmUp.awaitOtherThreads();
    assertThat(compiler.isAlive()).isFalse();
  }

  @Test
  void certifiedFinishesALargePictureInASmallHeap() throws Exception {
    assertThat(run("-Xmx12m -Xmn4m -XX:+UseSerialGC -XX:ActiveProcessorCount=4", "48000"))
        .contains("rendered");
  }

  public static void main(String[] args) throws Exception {
    Settings settings =
        new Settings(2, Set.of(Source.THREADS, Source.SIMD, Source.SHORTCUTS), 0, 0, Log.SILENT);
    if (Boolean.getBoolean("litter")) {
      litter();
      VectorGate.kernel(1, settings.log());
      System.out.println("opened");
      return;
    }
    if (args.length > 0) {
      Registry.CERTIFIED.open(Integer.parseInt(args[0]), settings).render(bytes -> {});
      System.out.println("rendered");
      return;
    }
    try {
      System.out.println("certified is " + (certifiedIsRight(settings) ? "right" : "wrong"));
      int wrong = KernelContract.wrongBytes(VectorGate.kernel(9001, settings.log()), 9001, 300);
      long before = collections();
      Registry.VECTOR.open(4000, settings).render(bytes -> {});
      // On the heap, this picture's vectors would take tens of gigabytes.
      System.out.println(
          VectorGate.bits()
              + " bits, "
              + wrong
              + " wrong bytes, "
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

  /**
   * It opens for a picture that would repay the Vector API, and draws a small one with its mirrored
   * rows.
   */
  private static boolean certifiedIsRight(Settings settings) throws Exception {
    Registry.CERTIFIED.open(Plane.MAX_SIZE / 10, settings).close();
    Tile kernel;
    try {
      kernel = VectorGate.kernel(300, settings.log());
    } catch (UnavailableException e) {
      return Arrays.equals(
          Contract.of(Registry.CERTIFIED.open(300, settings), 300), Contract.reference(300));
    }
    return CertifiedTest.isRightWith(kernel, 300);
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(collector -> collector.getCollectionCount())
        .sum();
  }
}
