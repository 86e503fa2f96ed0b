package mandelbrot.internal.cli.options;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.results.Metric;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that keep results, and that set them against kept ones. */
public final class ReportOptions {
  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Save the results as .json, .csv, .md, .html or .svg. Repeatable.")
  public List<String> exports = new ArrayList<>();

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
          "Exit with 1 if an entry is clearly slower than its baseline, by more than this.")
  public @Nullable String percent;

  @Option(
      names = "--reference",
      paramLabel = "NAME",
      description =
          "Give ratios against this entry instead of the best. With a baseline, compare those"
              + " ratios, so that a slower machine cancels out.")
  public @Nullable String reference;
}
