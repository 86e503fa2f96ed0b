package mandelbrot.internal.compare.report.charts;

import java.util.List;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;

/**
 * Gives a program one colour in every chart. All are mid-tones, which read on light and dark pages.
 */
public final class Palette {
  private static final List<String> COLOURS =
      List.of(
          "#3584e4", "#d9770b", "#2a9d62", "#d6538f", "#9467e0", "#1a9fae", "#e0483e", "#9a8a1e",
          "#8b949e", "#a8704f");

  /** A circle, a triangle, a square and a diamond, each as a path from its centre. */
  private static final List<String> MARKERS =
      List.of(
          "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0z",
          "m0 -5l4.5 8h-9z",
          "m-3.5 -3.5h7v7h-7z",
          "m0 -5l5 5l-5 5l-5 -5z");

  private final List<String> programs;

  /** For the programs of these results. */
  public Palette(Results results) {
    programs = results.entries().stream().map(Entry::program).distinct().toList();
  }

  public String colour(Entry entry) {
    return COLOURS.get(programs.indexOf(entry.program()) % COLOURS.size());
  }

  /** Tells programs apart once the colours have run out. */
  String marker(Entry entry) {
    return MARKERS.get(programs.indexOf(entry.program()) / COLOURS.size() % MARKERS.size());
  }
}
