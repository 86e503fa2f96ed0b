package mandelbrot.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mandelbrot.internal.report.Canvas.Anchor;
import mandelbrot.internal.report.LineChart.Sweep;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Results;

/** Results as a chart: lines for a sweep, otherwise bars, between a legend and the small print. */
final class SvgReport {
  private static final int LEGEND_Y = 48;
  private static final int CHART_TOP = 72;

  private SvgReport() {}

  static String of(Results results) {
    Canvas canvas = new Canvas();
    List<Standing> all = Standing.all(results);
    String title;
    if (all.isEmpty()) {
      title = "No entry was timed";
    } else if (Standing.bySize(results).size() > 1) {
      title = "Median time by size (log scales, lower is better)";
      drawLegend(canvas, all, /* lines= */ true);
      new LineChart(canvas, CHART_TOP, Sweep.SIZE, all).draw();
    } else if (LineChart.varies(Entry::threads, all)) {
      title =
          "Median time by threads at N = "
              + all.get(0).entry().size()
              + " (log scales, lower is better)";
      drawLegend(canvas, all, /* lines= */ true);
      new LineChart(canvas, CHART_TOP, Sweep.THREADS, all).draw();
    } else {
      title = "Median time at N = " + all.get(0).entry().size() + " (shorter is better)";
      drawLegend(canvas, all, /* lines= */ false);
      BarChart.draw(canvas, CHART_TOP, all);
    }
    canvas.title(24, title);
    double y = canvas.bottom() + 6;
    for (String line : smallPrint(results)) {
      y += Canvas.LINE_HEIGHT;
      canvas.text(Canvas.MARGIN, y, Anchor.START, line);
    }
    return canvas.toSvg(title);
  }

  private static void drawLegend(Canvas canvas, List<Standing> all, boolean lines) {
    Map<Mark, String> classes = new TreeMap<>();
    all.forEach(
        standing -> classes.put(Mark.of(standing.entry()), standing.entry().category().label()));
    double x = Canvas.MARGIN;
    for (Map.Entry<Mark, String> item : classes.entrySet()) {
      if (lines) {
        canvas.marker(x + 6, LEGEND_Y, item.getKey().outline, Canvas.INK);
      } else {
        canvas.bar(x, LEGEND_Y, 12, 12, item.getKey().colour);
      }
      canvas.text(x + 18, LEGEND_Y, Anchor.START, item.getValue());
      x += 36 + Canvas.widthOf(item.getValue());
    }
    if (all.stream().anyMatch(standing -> standing.timed().runs().size() > 1)) {
      canvas.errorBarAcross(x, x + 16, LEGEND_Y, Canvas.INK);
      canvas.text(x + 24, LEGEND_Y, Anchor.START, "fastest to slowest run");
    }
  }

  private static List<String> smallPrint(Results results) {
    Remarks remarks = new Remarks(results);
    List<String> lines = new ArrayList<>(List.of(remarks.scope(), remarks.machine()));
    results
        .failures()
        .forEach(f -> lines.add("Not timed: " + f.entry().name() + " (" + f.status() + ")"));
    if (results.interrupted()) {
      lines.add("The comparison was interrupted.");
    }
    return lines;
  }
}
