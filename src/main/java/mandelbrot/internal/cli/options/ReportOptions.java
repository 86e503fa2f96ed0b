package mandelbrot.internal.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.results.Metric;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that keep results, and that set them against kept ones. */
public final class ReportOptions {
  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Save the results as .json, .csv, .md, .html or .svg. Repeatable.")
  List<String> exports = new ArrayList<>();

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "What the report calls the comparison.")
  public @Nullable String title;

  @Option(
      names = "--metric",
      paramLabel = "wall|cpu|memory",
      description = "What is ranked, charted and gated (default: wall time).")
  public @Nullable Metric metric;

  @Option(
      names = "--baseline",
      paramLabel = "FILE.json",
      description =
          "Show each entry's change since these results. To keep them up to date, --export to the"
              + " same file.")
  public @Nullable String baseline;

  @Option(
      names = "--fail-if-slower",
      paramLabel = "PERCENT",
      description =
          "Exit with 1 if an entry is slower by more than this: than at the revision, than in the"
              + " baseline, or else than the reference.")
  @Nullable String percent;

  @Option(
      names = "--reference",
      paramLabel = "NAME",
      description =
          "Give ratios against this entry instead of the best. With a baseline, compare those"
              + " ratios, so that a slower machine cancels out.")
  public @Nullable String reference;

  /** The gate's percentage; null if there is no gate. */
  public @Nullable Double limit() {
    return percent == null
        ? null
        : Values.decimal("--fail-if-slower", percent.replaceFirst("%$", ""));
  }

  public List<Path> exportPaths() {
    return exports.stream().distinct().map(name -> Values.outputPath("--export", name)).toList();
  }

  /** The files that these options name, and those that the results come from. */
  public Store store(List<Path> shown, FileRoles files) {
    return new Store(
        shown,
        baseline == null ? null : Values.path("--baseline", baseline),
        exports.stream()
            .distinct()
            .map(name -> files.writes("--export", Values.writablePath("--export", name)))
            .toList(),
        limit() != null);
  }
}
