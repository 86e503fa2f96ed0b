package mandelbrot.internal.compare.race.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * A program that has JMH run one fork of a {@link JmhJob}, and prints the result. As a program it
 * can be interleaved, timed out and ended like any other.
 */
public final class JmhFork {
  /** The prefix of a JVM flag that forks always set to "allow", whatever the user gives. */
  public static final String UNSAFE = "--sun-misc-unsafe-memory-access=";

  private static final String RESULT = "result: ";
  private static final String FAILURE = "failure: ";

  /** The time of one render, and what the profilers found. */
  public record Measured(double seconds, List<String> profile) {}

  private record Failure(String status, List<String> diagnosis) {}

  private JmhFork() {}

  /**
   * JMH's files go into {@code scratch}. JMH's lock file is ignored, because a second user of the
   * machine could not open it.
   */
  public static Launch launch(JmhJob job, RunSetup setup, Path scratch) throws IOException {
    List<String> flags =
        new ArrayList<>(List.of("-Djava.io.tmpdir=" + scratch, "-Djmh.ignoreLock=true"));
    flags.addAll(unsafeFlags(setup.jdk().feature()));

    return new Launch(setup.jdk().helper(JmhFork.class, flags), job.environment(), setup.timeout())
        .in(setup.directory())
        .inOurLocale();
  }

  /** JMH needs sun.misc.Unsafe, which Java can refuse from 23 on, and one day will by default. */
  private static List<String> unsafeFlags(int jdk) {
    return jdk >= 23 ? List.of(UNSAFE + "allow") : List.of();
  }

  /** Runs a fork, and finds its result among whatever else it prints. */
  public static Measured run(JmhJob job, Launch launch, Supervisor supervisor) throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = supervisor.run(launch, stdout -> stdout.transferTo(printed));
    for (String line : printed.toString(UTF_8).lines().toList()) {
      if (line.startsWith(FAILURE)) {
        Failure failure = new Gson().fromJson(line.substring(FAILURE.length()), Failure.class);
        throw new EntryFailure(failure.status, failure.diagnosis);
      }
      if (line.startsWith(RESULT) && outcome.succeeded()) {
        return new Gson().fromJson(line.substring(RESULT.length()), Measured.class);
      }
    }
    List<String> sentences = new ArrayList<>(outcome.explain(launch));
    if (outcome.ending() == Outcome.Ending.TIMED_OUT && job.subject().classPath() != null) {
      sentences.add("JMH calls main many times in one JVM; static state can make a call hang.");
    }
    throw new EntryFailure(outcome.succeeded() ? "failed" : outcome.summary(), sentences);
  }

  public static void main(String[] args) throws IOException {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    try {
      JmhJob job = JmhJob.in(System.getenv());

      PrintStream log =
          job.verbose() ? System.err : new PrintStream(OutputStream.nullOutputStream());
      RunResult run =
          new Runner(
                  options(job).build(),
                  OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL))
              .runSingle();
      Measured result = new Measured(run.getPrimaryResult().getScore(), Profilers.findings(run));
      out.println(RESULT + new Gson().toJson(result));
    } catch (RunnerException | RuntimeException e) {
      EntryFailure failure = failureIn(e);
      out.println(FAILURE + new Gson().toJson(new Failure(failure.status(), failure.diagnosis())));
    }
  }

  private static ChainedOptionsBuilder options(JmhJob job) throws IOException {
    boolean javaProgram = job.subject().classPath() != null;
    List<String> flags =
        new ArrayList<>(javaProgram ? MainBenchmark.FLAGS : Build.manifestFlags(Build.location()));
    flags.add("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"));
    flags.addAll(job.subject().flags());
    flags.addAll(job.flags());
    flags.addAll(unsafeFlags(Runtime.version().feature()));
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include((javaProgram ? MainBenchmark.class : RenderBenchmark.class).getName())
            .jvmArgs(flags.toArray(String[]::new))
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.SECONDS)
            .forks(1)
            // The benchmark has warmed itself up. This is for JMH's own loop around it.
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(100))
            .measurementIterations(3)
            .measurementTime(TimeValue.milliseconds(300))
            // The supervisor enforces --timeout; JMH's own would cut long renders short.
            .timeout(TimeValue.days(1))
            .shouldFailOnError(true);
    job.profilers().forEach(profiler -> Profilers.add(profiler, options));
    return options;
  }

  private static EntryFailure failureIn(Exception e) {
    // JMH attaches the fork's own exceptions to the cause, as suppressed exceptions.
    Throwable cause = requireNonNullElse(e.getCause(), e);
    Throwable thrown = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
    if (thrown instanceof EntryFailure failure) {
      return failure;
    }
    if (new File(System.getProperty("java.io.tmpdir")).getUsableSpace() < 1 << 16) {
      return StdoutFile.noRoom(thrown);
    }
    Throwable root = ExceptionUtils.getRootCause(thrown);
    return String.valueOf(thrown.getMessage()).contains("System.exit")
        ? MainBenchmark.cannotRunTwice("it ends the JVM with System.exit.")
        : new EntryFailure(
            "crashed",
            (thrown + (root.equals(thrown) ? "" : "\nIts cause: " + root)).lines().toList());
  }
}
