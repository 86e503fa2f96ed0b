package mandelbrot.internal.compare.report.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.ChildJvm;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page, as a real browser lays it out. */
class HtmlReportTest {
  /**
   * The page itself has no script, so this one frames it at a given width and says what it finds.
   */
  private static final String PROBE =
      """
      <iframe src="page.html" style="border: 0; width: %dpx" onload="
        const page = this.contentDocument, count = selector => page.querySelectorAll(selector).length;
        const inside = dot => dot.getBoundingClientRect().left < page.documentElement.clientWidth;
        document.body.textContent = [page.title,
          'overflow ' + (page.documentElement.scrollWidth > page.documentElement.clientWidth),
          'dots ' + [...page.querySelectorAll('.track i')].filter(inside).length, 'charts ' + count('svg'),
          'foreign ' + count('script, img, link, [src], [href]'), 'folded ' + count('details:not([open])'),
          page.querySelector('.answer').innerText].join('; ')"></iframe>
      """;

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(ints = {390, 1280})
  void thirtyEntriesFitAndEveryTextStaysText(int width) throws Exception {
    assumeTrue(ChildJvm.isInstalled("chromium"), "chromium is not installed");
    List<TimedEntry> timed = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      Entry entry =
          Samples.outside(i / 3 == 0 ? "<img src=x>" + "long".repeat(20) : "p" + i / 3)
              .with(new Recipe("a </pre><script>", null, Recipe.Start.OTHER));
      timed.add(
          Samples.steady(
              Samples.at(entry, Dimension.CORES, "" + (1 << i % 3)),
              (10.0 - i / 3) / (1 << i % 3)));
    }
    Results results =
        Samples.with(
            Samples.results(timed.toArray(TimedEntry[]::new)),
            new FailedEntry(
                Samples.outside("bad"), "crashed", List.of("<script>" + "x".repeat(300))));
    Export.to(dir.resolve("page.html"))
        .write(
            Samples.report(
                results.with(new Results.Details("<script>A & B", List.of(), List.of()))));
    Path probe = Files.writeString(dir.resolve("probe.html"), PROBE.formatted(width));

    List<String> chromium =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--allow-file-access-from-files",
                "--user-data-dir=" + dir.resolve("profile"),
                "--dump-dom",
                probe.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      chromium.add("--no-sandbox");
    }
    assertThat(ChildJvm.output(chromium))
        .contains(
            "&lt;script&gt;A &amp; B; overflow false; dots 150; charts 2; foreign 0; folded 1;",
            "p9 is the fastest");
  }
}
