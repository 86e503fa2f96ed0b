package mandelbrot.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path dir;

  @Test
  void theOldFileStaysWholeUntilTheNewOneIsCommitted() throws IOException {
    Path path = Files.writeString(dir.resolve("out"), "old");
    try (OutputFile file = new OutputFile(path)) {
      file.sink().write(ByteBuffer.allocate(1));
    }
    assertThat(path).hasContent("old");
    assertThat(dir.toFile().list()).containsExactly("out");
  }

  @Test
  @EnabledOnOs(
      value = {OS.LINUX, OS.MAC},
      disabledReason = "needs Unix's links and modes")
  void replacingKeepsLinksAndPermissions() throws IOException {
    Path real = Files.writeString(dir.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("real"));
    OutputFile.write(link, "new".getBytes(UTF_8));
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs Unix's owners")
  void rootLeavesAFileToItsOwners() throws IOException {
    Path path = Files.writeString(dir.resolve("theirs"), "old");
    Files.setAttribute(path, "unix:uid", 4321);
    Files.setAttribute(path, "unix:gid", 8765);
    OutputFile.write(path, "new".getBytes(UTF_8));
    assertThat(path).hasContent("new");
    assertThat(Files.readAttributes(path, "unix:uid,gid")).containsValues(4321, 8765);
  }

  @Test
  void aProbeNamesTheCauseAndCreatesNothing() throws IOException {
    assertThatThrownBy(() -> OutputFile.probe(dir)).hasMessageEndingWith("it is a directory");
    assertThatThrownBy(() -> OutputFile.probe(dir.resolve("no/out")))
        .hasMessageEndingWith("out: no such file or directory");
    OutputFile.probe(dir.resolve("out"));
    assertThat(dir).isEmptyDirectory();
  }
}
