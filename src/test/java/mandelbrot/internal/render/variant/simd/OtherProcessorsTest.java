package mandelbrot.internal.render.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mandelbrot.ChildJvm;
import mandelbrot.Contract;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Processor;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.certified.CellListingTest;
import mandelbrot.internal.render.variant.certified.TileProofTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A JVM assembles for one kind of processor, so each case starts its own, some under QEMU. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "machine code needs Linux")
class OtherProcessorsTest {
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource
  void everyFormThatThisProcessorHasIsRight(Processor form) throws Exception {
    Processor best = Processor.current();
    String said =
        ChildJvm.run(
            List.of(
                ChildJvm.JAVA,
                NATIVE_ACCESS,
                "-Djava.io.tmpdir=" + dir,
                "-Dmandelbrot.instructions=" + form.label()),
            getClass(),
            "6");
    boolean has = form == best || (best != Processor.NEON && form.compareTo(best) < 0);
    assertThat(said)
        .contains(
            has ? "right on " + form.label() + "\n" : "names nothing that this processor has");
    assertThat(dir).as("the library's file is gone").isEmptyDirectory();
  }

  @Test
  void withNowhereToWriteItSaysSoAndTheOthersGoOn() throws Exception {
    List<String> start =
        List.of("env", "-i", "HOME=/proc", ChildJvm.JAVA, NATIVE_ACCESS, "-Djava.io.tmpdir=/sys");
    assertThat(ChildJvm.run(start, getClass(), "1"))
        .contains(
            "nowhere to write and execute",
            "/proc",
            "XDG_RUNTIME_DIR",
            "auto and certified are right");
  }

  @Test
  void onAnotherSystemItSaysSoAndTheOthersGoOn() throws Exception {
    assertThat(ChildJvm.run(List.of(ChildJvm.JAVA, "-Dos.arch=riscv64"), getClass(), "1"))
        .contains("this is Linux on riscv64", "auto and certified are right");
  }

  @Test
  void asALibraryItCausesNoWarningAndTwoClassLoadersBothRender() throws Exception {
    assertThat(ChildJvm.run(List.of(ChildJvm.JAVA), getClass(), "library", "auto"))
        .isEqualTo("true true\n");
    assertThat(
            ChildJvm.run(
                List.of(ChildJvm.JAVA, NATIVE_ACCESS), getClass(), "library", "machine-code"))
        .isEqualTo("true true\n");
  }

  @ParameterizedTest
  @CsvSource({
    "Haswell, right on fma",
    "IvyBridge, right on avx",
    "'Haswell,-fma', right on avx",
    "Nehalem, has no AVX",
    "'Haswell,-xsave', has no AVX"
  })
  void anOlderX86GetsWhatItHas(String cpu, String expected) throws Exception {
    otherSystem("");
    // The JVM is kept to SSE, since it cannot cope with every mixture of features.
    List<String> start =
        List.of(
            "qemu-x86_64-static",
            "-cpu",
            cpu,
            ChildJvm.JAVA,
            NATIVE_ACCESS,
            "-XX:UseAVX=0",
            "-XX:TieredStopAtLevel=1");
    assertThat(ChildJvm.run(start, getClass(), "1").lines())
        .anyMatch(line -> line.endsWith(expected) || line.contains(expected + ","));
  }

  @Test
  void arm() throws Exception {
    String root = otherSystem("arm");
    assertThat(emulate("aarch64", root, root + "/usr/lib/jvm/java-17-openjdk-arm64", ""))
        .contains("right on neon");
  }

  @Test
  void theLoaderOfGlibc228() throws Exception {
    String root = otherSystem("old-glibc") + "/root";
    String said = emulate("x86_64", root, System.getProperty("java.home"), root + "/lib64");
    assumeTrue(!said.contains("version `GLIBC_"), "this JDK itself needs a newer glibc");
    assertThat(said).contains("right on", "with ld-2.28");
  }

  private String emulate(String processor, String root, String jdk, String libraries)
      throws Exception {
    // With this path, the java command has no need to start itself again, outside the emulator.
    String path =
        "LD_LIBRARY_PATH=%1$s/lib/server:%1$s/lib:%1$s/../lib:%2$s".formatted(jdk, libraries);
    return ChildJvm.run(
        List.of(
            "qemu-" + processor + "-static",
            "-L",
            root,
            "-E",
            path,
            jdk + "/bin/java",
            NATIVE_ACCESS,
            "-XX:TieredStopAtLevel=1"),
        getClass(),
        "1");
  }

  private static String otherSystem(String name) {
    String systems = System.getenv("MANDELBROT_OTHER_SYSTEMS");
    assumeTrue(systems != null, "see .ci/other-systems");
    return systems + "/" + name;
  }

  public static void main(String[] args) throws Exception {
    if (args[0].equals("library")) {
      System.out.println(
          rendersInALoaderOfItsOwn(args[1]) + " " + rendersInALoaderOfItsOwn(args[1]));
      return;
    }
    if (renders(new Auto(Source.all(), null, System.err)) && renders(Registry.CERTIFIED)) {
      System.out.println("auto and certified are right");
    } else {
      return;
    }
    try {
      int effort = Integer.parseInt(args[0]);
      assertThat(renders(Registry.MACHINE_CODE)).as("machine-code is right").isTrue();
      MachineKernelTest.checkPixelsAndGuards(effort);
      TileProofTest.checkMachineProver(effort);
      CellListingTest.checkPixelsAndGuards(effort);
      System.out.println("right on " + Processor.current().label());
    } catch (UnavailableException e) {
      System.out.println(e.getMessage());
    }
    if (Files.readString(Path.of("/proc/self/maps")).contains("/ld-2.28.so")) {
      System.out.println("with ld-2.28");
    }
  }

  private static boolean renders(Variant variant) throws Exception {
    return Arrays.equals(
        Contract.of(variant.open(333, Settings.using(Source.all())), 333), Contract.reference(333));
  }

  private static boolean rendersInALoaderOfItsOwn(String variant) throws Exception {
    ClassLoader loader =
        new URLClassLoader(new URL[] {Path.of("target/classes").toUri().toURL()}, null);
    Method render =
        loader
            .loadClass("mandelbrot.Mandelbrot")
            .getMethod("render", String.class, int.class, OutputStream.class);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    render.invoke(null, variant, 600, out);
    return Arrays.equals(out.toByteArray(), Contract.reference(600));
  }
}
