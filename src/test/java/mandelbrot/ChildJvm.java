package mandelbrot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a test class's {@code main} in a JVM of its own, whose flags and environment are fixed at
 * its start.
 */
public final class ChildJvm {
  public static final String JAVA = System.getProperty("java.home") + "/bin/java";

  private ChildJvm() {}

  /** All that it printed. {@code start} is the command up to the class path. */
  public static String run(List<String> start, Class<?> main, String... args) throws Exception {
    List<String> command = new ArrayList<>(start);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(args));
    return output(command);
  }

  /** All that any command printed. */
  public static String output(List<String> command) throws Exception {
    Path log = Files.createTempFile("child", ".log");
    try {
      statusOf(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()));
      return Files.readString(log, ISO_8859_1);
    } finally {
      // Windows may hold the file for a moment after the process has ended.
      log.toFile().deleteOnExit();
    }
  }

  /** Runs it without input, and fails the test if it has not ended after five minutes. */
  static int statusOf(ProcessBuilder builder) throws Exception {
    Process child = builder.start();
    try {
      child.getOutputStream().close();
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).as("%s ends", builder.command()).isTrue();
      return child.exitValue();
    } finally {
      if (child.isAlive()) {
        child.descendants().forEach(ProcessHandle::destroyForcibly);
        child.destroyForcibly();
      }
    }
  }

  public static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }
}
