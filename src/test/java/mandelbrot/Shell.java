package mandelbrot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Runs bash in a directory, on the JDK that runs the tests, with a cache of its own. {@code
 * $TARGET} is Maven's directory.
 */
record Shell(Path directory, Map<String, String> variables) {
  static final String DIGEST_200 = "cc65e64bd553ed18896de1dfe7fae3e5";

  /** Text is read as Latin-1, which keeps every byte. */
  record Result(int status, String out, String err) {
    String digest() {
      return DigestUtils.md5Hex(out.getBytes(ISO_8859_1));
    }
  }

  /** Starts the bare jar, without the launcher. */
  static final String JAR = "\"$JAVA_HOME/bin/java\" -jar \"$TARGET/mandelbrot.jar\"";

  private static Shell installedIn(Path home, Path directory) {
    return new Shell(
        directory, Map.of("M", home + "/bin/mandelbrot", "INSTALLED", home.toString()));
  }

  /** Unpacks the distribution at a path with spaces; {@code "$M"} is its launcher. */
  static Shell withDistribution(Path directory) throws Exception {
    Path home = directory.resolve("my programs");
    Shell shell = installedIn(home, directory);
    String unpack =
        "mkdir 'my programs' && tar xzf \"$TARGET\"/*.tar.gz --strip-components=1 -C my\\ programs";
    assertThat(shell.run(unpack).err()).isEmpty();
    return shell;
  }

  /**
   * For tests that leave the installation and its start-up cache as they are: {@code "$M"} is one
   * that all such tests share, so that its cache is made only once.
   */
  static Shell withSharedDistribution(Path directory) throws Exception {
    Path home = Path.of("target", "shared by tests").toAbsolutePath();
    Shell shell = installedIn(home, directory);
    String unpack =
        """
        exec 9>>"$TARGET/shared.lock"; flock 9; mkdir -p "$INSTALLED"
        cmp -s "$INSTALLED/lib/mandelbrot.jar" "$TARGET/mandelbrot.jar" && cmp -s "$M" "$TARGET/../src/main/sh/mandelbrot" && exit
        touch "$INSTALLED/built-by-mandelbrot-run.sh"
        tar xzf "$TARGET"/*.tar.gz --strip-components=1 -C "$INSTALLED" && "$M" 8 >/dev/null
        """;
    assertThat(shell.run(unpack).err()).isEmpty();
    return shell;
  }

  /** The same, with BusyBox as the only tools beside bash. */
  Shell withOnlyBusyBox() throws Exception {
    String link =
        "mkdir busybox && cd busybox && cp $(type -p busybox bash) . &&"
            + " for tool in $(./busybox --list); do [[ -e $tool ]] || ln busybox $tool; done";
    assertThat(run(link).err()).isEmpty();
    Map<String, String> more = new HashMap<>(variables);
    more.put("PATH", directory + "/busybox");
    return new Shell(directory, more);
  }

  static boolean hasBusyBox() {
    return ChildJvm.isInstalled("busybox");
  }

  Result run(String script) throws Exception {
    Path out = Files.createTempFile(directory, "stdout", "");
    Path err = Files.createTempFile(directory, "stderr", "");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", script)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("XDG_CACHE_HOME", directory + "/cache");
    builder.environment().put("TARGET", Path.of("target").toAbsolutePath().toString());
    builder.environment().putAll(variables);
    return new Result(
        ChildJvm.statusOf(builder),
        Files.readString(out, ISO_8859_1),
        Files.readString(err, ISO_8859_1));
  }
}
