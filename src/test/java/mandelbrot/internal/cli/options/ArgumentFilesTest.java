package mandelbrot.internal.cli.options;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;

class ArgumentFilesTest {
  private static final CommandSpec SPEC = CommandSpec.forAnnotatedObject(new EntryOptions());
  private static final String RACE =
      """
      # It's a race.
      vector --size 13  # small
      --exec 'C# é=./a\\b {n}' \\
        --exec "b=x \\"y\\" $Z"

      a#b\\ c ''
      """;

  @TempDir Path directory;

  private List<String> words(byte[] file) throws IOException {
    return ArgumentFiles.expand(List.of("@" + Files.write(directory.resolve("a"), file)), SPEC);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects the quoting of sh")
  void wordsAndQuotesAreAShellsHoweverTheFileWasSaved() throws IOException {
    String windows = "\uFEFF" + RACE.replace("\n", "\r\n");
    for (byte[] file :
        List.of(
            RACE.getBytes(UTF_8),
            windows.getBytes(UTF_8),
            windows.getBytes(UTF_16LE),
            RACE.replace("\n", " \t\n").strip().getBytes(UTF_8))) {
      assertThat(String.join("|", words(file)))
          .isEqualTo("vector|--size|13|--exec|C# é=./a\\b {n}|--exec|b=x \"y\" $Z|a#b c|");
    }
  }

  @Test
  void anOptionsValueIsNoFile() {
    assertThat(ArgumentFiles.expand(List.of("--exec", "@a"), SPEC)).containsExactly("--exec", "@a");
  }

  @Test
  void aFileThatCannotBeMeantIsRefused() {
    assertThatThrownBy(() -> words("a\n\n--exec 'b\nc".getBytes(UTF_8)))
        .hasMessageEndingWith("line 3 has an unclosed ' quote");
    assertThatThrownBy(() -> words("# nothing".getBytes(UTF_8)))
        .hasMessageEndingWith("holds no arguments");
    assertThatThrownBy(() -> words(new byte[2 << 20])).hasMessageEndingWith("larger than 1 MB");
    assertThatThrownBy(() -> ArgumentFiles.expand(List.of("@missing"), SPEC))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("missing: no such file");
  }
}
