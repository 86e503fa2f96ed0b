package mandelbrot.internal.explain.measure;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The flight recorder, set up to see why a program is slow. */
final class Recorder {
  private static final String MODULE = "jdk.jfr";

  /**
   * The JIT replaces these methods with code in which the recorder cannot take a sample, so their
   * time would go to other lines. As ordinary calls they are seen, but slower.
   */
  private static final List<String> UNSEEN =
      List.of("pow", "exp", "log", "log10", "sin", "cos", "tan", "nanoTime", "currentTimeMillis");

  private static final List<String> UNSEEN_FROM_25 = List.of("tanh", "cbrt");

  private final Path directory;

  private final int jdk;

  /** For that release of Java. Its working files go into that directory. */
  Recorder(Path directory, int jdk) {
    this.directory = directory;
    this.jdk = jdk;
  }

  /** Whether this JVM can read a recording. */
  static boolean canRead() {
    return ModuleLayer.boot().findModule(MODULE).isPresent();
  }

  /** The directory that holds the recording and nothing else. */
  Path results() {
    return directory.resolve("results");
  }

  Path file() {
    return results().resolve("profile.jfr");
  }

  /** Whether a callee such as Math.pow is one that may be made slower to be seen. */
  static boolean isUnseen(String callee) {
    String method = callee.replaceFirst("^(Math|System)\\.", "");
    return UNSEEN.contains(method) || UNSEEN_FROM_25.contains(method);
  }

  /** The flag under which the calls that it would miss are seen. */
  String revealingFlag() {
    return Stream.concat(UNSEEN.stream(), jdk >= 25 ? UNSEEN_FROM_25.stream() : Stream.of())
        .map(method -> method.contains("Time") ? "_" + method : "_d" + method)
        .collect(joining(",", "-XX:DisableIntrinsic=", ""));
  }

  /** Prepares its files, and returns the flags that start it. */
  List<String> flags() throws IOException {
    Path settings = directory.resolve("explain.jfc");
    Files.createDirectories(results());
    Files.write(settings, IOUtils.resourceToByteArray("/mandelbrot/explain.jfc"));
    return List.of(
        // Without this, compiled code knows its line only where it can be stopped.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints",

        // The recorder announces itself in the picture, unless every log has turned that off.
        "-Xlog:jfr+startup=error",
        "-Xlog:jfr+startup=error:stderr",
        "-XX:FlightRecorderOptions:repository=\"" + directory.resolve("chunks") + '"',
        "-XX:StartFlightRecording:maxsize=0,settings=\"%s\",filename=\"%s\""
            .formatted(settings, file()));
  }
}
