package mandelbrot.internal.render.assembler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mandelbrot.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "machine code needs Linux")
class NativeLibraryTest {
  @TempDir Path dir;

  @Test
  void aDirectoryInWhichOthersCanRenameFilesIsRefusedAlsoFurtherUp() throws IOException {
    Path inner = Files.createDirectories(dir.resolve("shared/inner"));
    Files.setAttribute(inner.getParent(), "unix:mode", 01777);
    NativeLibrary.refuseIfOthersCanRename(inner);
    Files.setAttribute(inner.getParent(), "unix:mode", 0777);
    assertThatThrownBy(() -> NativeLibrary.refuseIfOthersCanRename(inner))
        .hasMessageEndingWith("shared until you chmod +t it");
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void soIsAnotherUsers() throws IOException {
    Files.setAttribute(dir, "unix:uid", 4321);
    assertThatThrownBy(() -> NativeLibrary.refuseIfOthersCanRename(dir))
        .hasMessageContaining("another user owns");
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void soIsAnotherUsersLinkToADirectoryOfOurs() throws IOException {
    Path link = Files.createSymbolicLink(dir.resolve("link"), dir);
    Files.setAttribute(link, "unix:uid", 4321, LinkOption.NOFOLLOW_LINKS);
    assertThatThrownBy(() -> NativeLibrary.refuseIfOthersCanRename(link))
        .hasMessage("another user owns " + link);
  }

  /** Its name needs each of JNI's escapes, as a package that we are relocated to may. */
  @SuppressWarnings("TypeName")
  private static final class My_App {
    static native long address(ByteBuffer direct);
  }

  @Test
  void anUnderscoreOrADollarInANameIsSpelledAsJniWants() throws Exception {
    Assembler function = Processor.current().assembler();
    function.returnBufferAddress();
    new NativeLibrary().with(My_App.class, "address", function).load();
    ByteBuffer buffer = ByteBuffer.allocateDirect(8);
    assertThat(My_App.address(buffer.slice(3, 1))).isEqualTo(My_App.address(buffer) + 3);
  }

  /** There is no Java for musl to be had from Debian, so a C program stands in for it. */
  @Test
  @EnabledIfSystemProperty(named = "os.arch", matches = "amd64")
  void muslLoadsTheLibraryAndFindsEachFunction() throws Exception {
    assumeTrue(ChildJvm.isInstalled("musl-gcc"), "musl-gcc is not installed");
    // mov eax, N; ret
    Map<String, byte[]> functions =
        Map.of(
            "one",
            new byte[] {(byte) 0xb8, 1, 0, 0, 0, (byte) 0xc3},
            "two",
            new byte[] {(byte) 0xb8, 2, 0, 0, 0, (byte) 0xc3});
    Files.write(dir.resolve("code.so"), Elf.of(functions, false));
    Files.writeString(
        dir.resolve("load.c"),
        """
        #include <dlfcn.h>
        #include <stdio.h>
        int main() {
          void *library = dlopen("./code.so", RTLD_LAZY);
          int (*one)() = dlsym(library, "one"), (*two)() = dlsym(library, "two");
          printf("%d %d %d", one(), two(), !dlsym(library, "JNI_OnLoad"));
        }
        """);
    assertThat(
            ChildJvm.output(
                List.of("sh", "-c", "cd \"$0\" && musl-gcc load.c && ./a.out", dir.toString())))
        .isEqualTo("1 2 1");
  }
}
