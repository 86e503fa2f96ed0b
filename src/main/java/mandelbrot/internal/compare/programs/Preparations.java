package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.OutputTail;
import mandelbrot.internal.process.Supervisor;
import org.apache.commons.io.FileUtils;

/**
 * The untimed steps before programs run, such as compiling. Each runs once, and closing removes
 * what they made.
 */
public final class Preparations implements AutoCloseable {
  /** The timeout of the suite's own steps, which a short {@code --timeout} must not cut off. */
  public static final Duration STEP_TIMEOUT = Duration.ofMinutes(10);

  /** A step that has run, with the end of its standard output. */
  private record Done(Outcome outcome, String output) {}

  private final Supervisor supervisor;
  private final Map<Launch, Done> steps = new HashMap<>();
  private final Map<String, Path> directories = new HashMap<>();

  public Preparations(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  /** Runs the step unless it has run before, and returns the end of its standard output. */
  String once(Launch step, Function<List<String>, EntryFailure> failure) throws IOException {
    Done done = steps.get(step);
    if (done == null) {
      OutputTail tail = new OutputTail();
      done = new Done(supervisor.run(step, output -> output.transferTo(tail)), tail.text());
      steps.put(step, done);
    }
    if (!done.outcome().succeeded()) {
      throw failure.apply(explain(step, done));
    }
    return done.output();
  }

  /** An excerpt of the step's output, after how it ended if it was silent or did not exit. */
  private static List<String> explain(Launch step, Done done) {
    Outcome outcome = done.outcome();
    List<String> said = new ArrayList<>(OutputTail.excerpt(done.output()));
    said.addAll(OutputTail.excerpt(outcome.stderrTail()));
    if (said.isEmpty() || outcome.ending() != Outcome.Ending.EXITED) {
      said.add(0, outcome.explain(step).get(0));
    }
    return said;
  }

  /** Fails with the JVM's own message if it does not accept the flags. */
  void tryFlags(RunSetup setup) throws IOException {
    List<String> flags = setup.flags().words();
    if (!flags.isEmpty()) {
      List<String> command = setup.jdk().java(flags, Jdk.NO_CRASH_FILES);
      command.add("-version");
      Launch trial =
          new Launch(command, Map.of(), STEP_TIMEOUT).in(setup.directory()).inOurLocale();
      once(trial, why -> new EntryFailure("flags refused", why));
    }
  }

  /** A temporary directory, the same one whenever the purpose is the same. */
  public Path directory(String purpose) throws IOException {
    Path directory = directories.get(purpose);
    if (directory == null) {
      Path parent = Path.of(System.getProperty("java.io.tmpdir"));
      try {
        directory = Files.createTempDirectory(parent, "mandelbrot-").toAbsolutePath();
      } catch (IOException e) {
        throw new IOException(
            "cannot use the temporary directory %s for %s: %s; name another in JAVA_TOOL_OPTIONS"
                    .formatted(parent, purpose, FileErrors.cause(e))
                + " with -Djava.io.tmpdir=DIR",
            e);
      }
      directories.put(purpose, directory);
    }
    return directory;
  }

  @Override
  public void close() {
    directories.values().forEach(directory -> FileUtils.deleteQuietly(directory.toFile()));
  }
}
