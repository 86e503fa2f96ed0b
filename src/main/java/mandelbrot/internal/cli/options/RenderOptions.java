package mandelbrot.internal.cli.options;

import java.io.PrintStream;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run a variant in this process. */
public final class RenderOptions {
  @Option(
      names = "--threads",
      paramLabel = "T",
      description = "Threads to use (default: all cores).")
  public @Nullable String threads;

  @Option(
      names = "--verbose",
      description = "Print on standard error what was chosen, and how long each stage took.")
  public boolean verbose;

  public Settings settings(MachineOptions machine, PrintStream err) {
    Settings settings = machine.settings(verbose ? new Log(err) : Log.SILENT);
    return threads == null ? settings : settings.withThreads(Values.threads(threads));
  }
}
