package mandelbrot.internal.cli.options;

import java.io.File;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.PlanFile;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which plan {@code auto} follows. */
public final class PlanOption {
  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "The plan for auto to follow (default: the one that tune saved).")
  public @Nullable String file;

  /** The same choice, for another process of the suite. */
  List<String> options() {
    return file == null ? List.of() : List.of("--plan=" + file);
  }

  public File location() {
    return file == null ? PlanFile.defaultLocation() : new File(file);
  }

  public Auto auto(Set<Source> sources, PrintStream err) {
    File plan = location();
    if (file != null && !plan.exists()) {
      throw new UsageException(
          "the plan " + file + " does not exist; `tune --plan FILE` makes one");
    }
    return new Auto(sources, plan, err);
  }
}
