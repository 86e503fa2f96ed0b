package mandelbrot.internal.render.variant.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.cuda.DriverSearch.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverSearchTest {
  /** Not the real name, so that a driver on this machine stays out of it. */
  private static final String NAME = "libmadeupdriver.so.1";

  @TempDir Path directory;
  private final FakeDriver fake = new FakeDriver();

  @Test
  void theLibraryPathComesFirstAndWslIsSearched() {
    assertThat(DriverSearch.directories("/b::/a")).startsWith("/b", "/a", "/usr/lib/wsl/lib");
    assertThat(DriverSearch.directories(null)).startsWith("/usr/lib/wsl/lib");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's libraries")
  void aMissingLibraryTellsWhereItWasLookedForButNotInTheSummary() {
    assertRefused(realSearch(), NAME, directory.toString(), "No such file", "Install the NVIDIA");
    assertThat(
            catchThrowableOfType(UnavailableException.class, () -> realSearch().find(Log.SILENT))
                .summary())
        .isEqualTo("no usable NVIDIA driver");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's libraries")
  void anEmptyFileIsNamedWithTheLoadersReason() throws IOException {
    Path file = Files.createFile(directory.resolve(NAME));
    assertRefused(realSearch(), file + ": file too short");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's libraries")
  void aStubIsCalledAStub() throws Exception {
    Path stub = compile("libcuda.so", "");
    assertRefused(realSearch(), stub + ": cuInit failed (error 34)", "LD_LIBRARY_PATH");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's libraries")
  void aLibraryThatLacksAFunctionIsRefusedBeforeUse() throws Exception {
    Path old = compile(NAME, "cuDevicePrimaryCtxRelease");
    assertRefused(realSearch(), old.toString(), "cuDevicePrimaryCtxRelease_v2", "CUDA 11");
  }

  @ParameterizedTest
  @CsvSource({"803,Reboot", "804,kernel module", "100,CUDA_VISIBLE_DEVICES"})
  void aDriverThatDoesNotStartGetsItsRemedy(int code, String words) {
    fake.errors.put("cuInit", code);
    assertRefused(fake.search(), "libfake.so", "error " + code, words);
  }

  @Test
  void anOldDriverIsToldWithItsVersion() {
    fake.version = 10_020;
    assertRefused(fake.search(), "CUDA 10.2", "too old", "CUDA 11");
  }

  @Test
  void aStubDoesNotHideAGoodLibrary() throws Exception {
    FakeDriver stub = new FakeDriver();
    stub.errors.put("cuInit", DriverException.STUB_LIBRARY);
    Path good = Files.createFile(directory.resolve(NAME));
    Loader loader = name -> (name.equals(NAME) ? stub : fake).driver();
    assertThat(search(loader).find(Log.SILENT).path()).isEqualTo(good.toString());
  }

  @Test
  void jnaFailingToUnpackItselfIsNotBlamedOnTheDriver() {
    Loader loader =
        name -> {
          throw new IOException("JNA could not start");
        };
    assertThatThrownBy(() -> search(loader).find(Log.SILENT))
        .hasMessageStartingWith("JNA could not start")
        .hasMessageNotContaining("NVIDIA");
  }

  @Test
  void theDescriptionHasTheDriverAndEachGpu() {
    assertThat(new Cuda(fake.search()).describe())
        .containsExactly(
            "driver libfake.so (CUDA 12.4)", "GPU 0 (Small, 8192 MiB)", "GPU 1 (Large, 8192 MiB)");
  }

  private static void assertRefused(DriverSearch search, String... words) {
    assertThatThrownBy(() -> search.find(Log.SILENT))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll(words);
    assertThat(new Cuda(search).describe()).singleElement().asString().contains(words);
  }

  private DriverSearch realSearch() {
    return search(new JnaLoader());
  }

  private DriverSearch search(Loader loader) {
    return new DriverSearch(NAME, List.of(directory.toString()), loader);
  }

  /** A real library whose functions all answer as the toolkit's stub does. */
  private Path compile(String name, String without) throws Exception {
    String functions =
        Arrays.stream(Driver.class.getDeclaredMethods())
            .filter(call -> !call.getName().equals(without))
            .map(
                call ->
                    "int "
                        + new JnaLoader().getFunctionName(NativeLibrary.getProcess(), call)
                        + "() { return 34; }\n")
            .collect(Collectors.joining());
    Path source = Files.writeString(directory.resolve("stub.c"), functions);
    Path library = directory.toRealPath().resolve(name);
    ProcessBuilder compiler =
        new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library.toString(), source.toString());
    try {
      assertThat(compiler.start().waitFor()).isZero();
    } catch (IOException e) {
      abort("there is no C compiler");
    }
    return library;
  }
}
