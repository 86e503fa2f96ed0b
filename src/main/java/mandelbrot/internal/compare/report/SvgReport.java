package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.compare.report.chart.Bar;
import mandelbrot.internal.compare.report.chart.Canvas;
import mandelbrot.internal.compare.report.chart.Panel;
import mandelbrot.internal.compare.report.chart.Trend;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Tone;

/**
 * Lays a {@link Page} out as one picture: the headline, its ranking, each sweep's panels and each
 * entry's progress. The rest is in the file's description.
 */
public final class SvgReport {
  private static final int MARGIN = 12;
  private static final int WIDTH = 744;
  private static final int WIDEST_WORDS = 140;
  private static final String BOLD = "font-weight='bold'";

  private final Canvas canvas = new Canvas();

  private SvgReport() {}

  public static String of(Report report) {
    Page page = Page.of(report);
    SvgReport svg = new SvgReport();
    if (!page.title().isEmpty()) {
      svg.say(MARGIN, page.title(), BOLD + " font-size='14'");
    }
    page.headline().forEach(text -> svg.say(4, text.words(), colour(text.tone())));
    page.doubts().forEach(text -> svg.say(4, "Warning: " + text.words(), colour(text.tone())));
    // Panels show the other rankings at a glance, unless an entry was not swept.
    boolean swept =
        page.sections().stream().anyMatch(one -> !one.panels().isEmpty())
            && !report.results().isMerged();
    for (Section section : page.sections()) {
      if (section.trend() != null) {
        svg.say(2 * MARGIN, section.title(), BOLD);
        svg.draw(section.trend());
        svg.draw(requireNonNull(section.table()));
        section.texts().forEach(text -> svg.say(0, text.words(), ""));
      } else if (!section.panels().isEmpty()) {
        svg.say(
            2 * MARGIN, section.label() + ", " + report.results().conditions().mode().word(), BOLD);
        svg.draw(section.panels());
      } else if (section.table() != null && (!swept || section.equals(page.sections().get(0)))) {
        svg.say(2 * MARGIN, section.title(), BOLD);
        svg.draw(section.table().only(one -> one.expendable() == 0 || one.kind() == Kind.BAR));
      }
    }
    svg.say(MARGIN, page.facts().machine(), "");
    svg.say(0, page.facts().scope(), "");

    List<String> details = new ArrayList<>();
    page.sections().forEach(section -> section.texts().forEach(text -> details.add(text.words())));
    page.notes().forEach(note -> details.add(note.words()));
    page.facts().all().forEach(fact -> details.add(fact.name() + ": " + fact.value()));
    details.addAll(page.facts().commands());
    String title = page.title().isEmpty() ? page.headline().get(0).words() : page.title();
    return svg.canvas.toSvg(WIDTH, title, details);
  }

  /** Bold text is wider than the canvas reckons, so lines end well before the edge. */
  private void say(int gap, String text, String attributes) {
    canvas.paragraph(MARGIN, canvas.bottom() + gap, WIDTH - 6 * MARGIN, text, attributes);
  }

  private void draw(Trend trend) {
    double width = WIDTH - Trend.LABELS - 3 * MARGIN;
    canvas.box(MARGIN + Trend.LABELS, canvas.bottom() + 4, width, Trend.HEIGHT, trend.svg());
  }

  /** Side by side, if the names leave room for that. */
  private void draw(List<Panel> panels) {
    int names = panels.stream().mapToInt(Panel::nameWidth).max().orElse(0);
    int columns = panels.size() > 1 && names < MARGIN ? 2 : 1;
    double width = (WIDTH - 2.0 * MARGIN) / columns;
    double top = 0;
    for (int i = 0; i < panels.size(); i++) {
      top = i % columns == 0 ? canvas.bottom() + MARGIN : top;
      double x = MARGIN + i % columns * width;
      Panel panel = panels.get(i);
      double y = canvas.paragraph(x, top, width - MARGIN, panel.title(), "");
      double plot = width - Panel.LEFT - Panel.FIGURE - names;
      canvas.box(x + Panel.LEFT, y, plot, panel.height(), panel.svg());
      y += panel.height();
      for (Panel.Line line : panel.lines().stream().filter(Panel.Line::needsCaption).toList()) {
        canvas.box(x, y + 2, 2 * MARGIN, MARGIN, line.sample());
        y = canvas.paragraph(x + 3 * MARGIN, y, width - 4 * MARGIN, line.caption(), "");
      }
    }
  }

  private void draw(Table table) {
    List<Column> columns = table.columns();
    double[] widths = columns.stream().mapToDouble(SvgReport::width).toArray();
    double room = WIDTH - MARGIN * (columns.size() + 1) - Arrays.stream(widths).sum();
    // The bars take what is left. A table without any shares that, or the lack, among its words.
    Kind elastic = columns.stream().anyMatch(one -> one.kind() == Kind.BAR) ? Kind.BAR : Kind.WORDS;
    long sharing = columns.stream().filter(one -> one.kind() == elastic).count();
    Arrays.setAll(
        widths,
        i -> Math.max(MARGIN, widths[i] + (columns.get(i).kind() == elastic ? room / sharing : 0)));
    for (int row = -1; row < columns.get(0).cells().size(); row++) {
      double top = canvas.bottom();
      double x = MARGIN;
      for (int i = 0; i < columns.size(); i++) {
        draw(columns.get(i), row, x, top, widths[i]);
        x += widths[i] + MARGIN;
      }
    }
  }

  /** Row -1 is the headings. */
  private void draw(Column column, int row, double x, double top, double width) {
    Cell cell = column.cells().get(Math.max(0, row));
    Bar bar = cell.bar();
    String text = row < 0 ? column.heading() : cell.text();
    if (bar != null) {
      canvas.box(x, top, width, Bar.HEIGHT, row < 0 ? bar.scale() : bar.svg());
    } else if (column.kind() == Kind.RIGHT) {
      canvas.text(x + width, top + Bar.HEIGHT / 2.0, "end", text);
    } else {
      canvas.paragraph(x, top + 3, width, text, row < 0 ? "" : colour(cell.tone()));
    }
  }

  private static double width(Column column) {
    double widest =
        Stream.concat(Stream.of(column.heading()), column.cells().stream().map(Cell::text))
            .mapToDouble(Canvas::widthOf)
            .max()
            .orElseThrow();
    return column.kind() == Kind.WORDS ? Math.min(WIDEST_WORDS, widest) : widest;
  }

  private static String colour(Tone tone) {
    return tone == Tone.PLAIN ? "" : "fill='" + Canvas.colour(tone) + "'";
  }
}
