package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Ranking;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.Tone;

/** Who leads the main ranking, in words. */
record Winner(Standings standings) {
  List<Text> sentences() {
    if (standings.rankings().isEmpty()) {
      return List.of(Text.of(Tone.PLAIN, "No entry was timed."));
    }
    Ranking main = standings.rankings().get(0);
    List<Text> texts = new ArrayList<>(List.of(Text.of(Tone.PLAIN, best(main))));
    if (takesShortcuts(main.rows().get(0))) {
      texts.add(Text.of(Tone.PLAIN, underGameRules(main)));
    }
    return texts;
  }

  private String best(Ranking main) {
    Metric metric = standings.metric;
    Timed best = main.rows().get(0);
    boolean wall = metric == Metric.WALL;
    String start = "At " + main.place() + ", " + standings.name(best);
    String mode = " " + standings.report.results().conditions().mode().word();
    if (main.rows().size() == 1) {
      return start
          + " takes "
          + standings.figure(best)
          + (wall ? "" : " of " + metric.noun())
          + mode
          + ".";
    }
    Timed next = main.rows().get(1);
    Ratio ratio = main.ratio(next, best);
    String sentences =
        wall
            ? "%s is the fastest, at %s. The next, %s, takes %s times as long"
            : "%s takes the least " + metric.noun() + ", %s. The next, %s, takes %s times as much";
    return sentences.formatted(
            start, standings.figure(best) + mode, standings.name(next), Figure.of(ratio.value()))
        + (ratio.clear() ? "." : ": " + ratio.doubt().words + ".");
  }

  /** Of somebody else's program, the rules that it keeps to are not known. */
  private String underGameRules(Ranking main) {
    String shortcuts =
        standings.name(main.rows().get(0))
            + " takes shortcuts: it decides pixels without iterating them, which the Benchmarks"
            + " Game does not allow.";
    return shortcuts
        + main.rows().stream()
            .filter(row -> !takesShortcuts(row))
            .findFirst()
            .map(
                row ->
                    " The best %s is %s, at %s."
                        .formatted(
                            row.entry().category() == Category.GAME_RULES
                                ? "under game rules"
                                : "with no known shortcut",
                            standings.name(row),
                            standings.figure(row)))
            .orElse("");
  }

  static boolean takesShortcuts(Timed row) {
    return row.entry().category() == Category.SHORTCUTS;
  }
}
