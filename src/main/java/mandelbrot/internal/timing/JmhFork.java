package mandelbrot.internal.timing;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.variant.Variant;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * A program that has JMH run one fork of {@link RenderBenchmark}, and prints the seconds per
 * render. As a program it can be interleaved, timed out and ended like any other.
 */
final class JmhFork {
  private static final List<String> PARAMETERS =
      List.of("variant", "size", "threads", "simd", "device", "gpuMemory", "digest");
  private static final String RESULT = "seconds per render: ";

  private JmhFork() {}

  /** The command that runs this program, but for its last argument, the digest. */
  static List<String> command(Jdk jdk, Variant variant, int size, Settings settings) {
    // The fork inherits these flags. JMH's lock file would fail for the second user of a machine.
    List<String> command = new ArrayList<>(List.of(jdk.java(), "-Djmh.ignoreLock=true"));
    // What the jar's manifest says, which -cp does not read.
    command.add("--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), JmhFork.class.getName()));
    command.addAll(List.of(variant.label(), "" + size, "" + settings.threads()));
    command.addAll(
        List.of(
            "" + settings.allows(Source.SIMD), "" + settings.device(), "" + settings.gpuMemory()));
    return command;
  }

  /** The result among whatever else the JVM printed. */
  static OptionalDouble secondsIn(String output) {
    return output
        .lines()
        .filter(line -> line.startsWith(RESULT))
        .mapToDouble(line -> Double.parseDouble(line.substring(RESULT.length())))
        .findFirst();
  }

  public static void main(String[] args) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(RenderBenchmark.class.getName())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.SECONDS)
            .forks(1)
            .warmupIterations(2)
            .warmupTime(TimeValue.milliseconds(500))
            .measurementIterations(3)
            .measurementTime(TimeValue.milliseconds(300))
            // The launcher enforces --timeout; JMH's own would cut long renders short.
            .timeout(TimeValue.days(1))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    for (int i = 0; i < args.length; i++) {
      options.param(PARAMETERS.get(i), args[i]);
    }
    try {
      System.out.println(
          RESULT + new Runner(options.build()).runSingle().getPrimaryResult().getScore());
    } catch (RunnerException e) {
      // JMH hangs the fork's own exceptions on the cause, as suppressed ones.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      System.err.println(cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause);
      System.exit(1);
    }
  }
}
