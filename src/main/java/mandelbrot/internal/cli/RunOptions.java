package mandelbrot.internal.cli;

import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run a variant in this process. */
final class RunOptions {
  @Option(
      names = "--threads",
      paramLabel = "T",
      description = "Threads to use (default: all cores).")
  @Nullable String threads;

  @Option(
      names = "--verbose",
      description = "Tell on standard error what is used, and stage times.")
  boolean verbose;

  Settings settings(MachineOptions machine, Terminal terminal) {
    Settings settings = machine.settings(verbose ? new Log(terminal.err()) : Log.SILENT);
    return threads == null ? settings : settings.withThreads(Values.threads(threads));
  }
}
