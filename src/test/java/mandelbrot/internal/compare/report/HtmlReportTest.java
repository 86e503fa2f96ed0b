package mandelbrot.internal.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mandelbrot.ChildJvm;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.render.variant.Category;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page and the picture, as real browsers lay them out. */
@Tag("exhaustive")
class HtmlReportTest {
  /** The files have no script, so this frames each at each width, and posts what is amiss. */
  private static final String PROBE =
      """
      <!DOCTYPE html><body><script>
      const frame = (file, width) => new Promise(done => {
        const frame = Object.assign(document.createElement('iframe'), {src: file, width, height: 900});
        frame.onload = () => done(frame.contentDocument);
        document.body.append(frame);
      });
      function faults(page) {
        const all = selector => [...page.querySelectorAll(selector)], found = [], boxes = [];
        all('input').forEach(box => box.checked = true);
        all('details pre').forEach(hidden => hidden.remove());
        const walker = page.createTreeWalker(page.documentElement, NodeFilter.SHOW_TEXT);
        for (let node; node = walker.nextNode();) {
          const range = page.createRange(), words = node.data.trim().slice(0, 30);
          range.selectNodeContents(node);
          const edge = (node.parentElement.closest('figure, .scroll') ?? page.documentElement).getBoundingClientRect();
          for (const box of words ? range.getClientRects() : []) {
            if (box.width < 5) continue;
            if (box.left < edge.left - 1 || box.right > edge.right + 1 || box.bottom > edge.bottom + 1) found.push('cut off: ' + words);
            if (box.height < 11) found.push('tiny: ' + words);
            boxes.push({words, box});
          }
        }
        boxes.forEach((a, i) => boxes.slice(0, i).forEach(b => {
          if (Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left) > 1
              && Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top) > 4) found.push(a.words + ' covers ' + b.words);
        }));
        all('a').filter(link => !page.getElementById(link.hash.slice(1))).forEach(link => found.push('dead link: ' + link.hash));
        if (page.defaultView.innerWidth > 1000 && all('tr').some(row => page.defaultView.getComputedStyle(row).display != 'table-row')) found.push('cards');
        all('script, img, link, [src]').forEach(element => found.push('foreign: ' + element.tagName));
        return all('circle').length + ' runs [' + found.slice(0, 5) + ']';
      }
      (async () => {
        const lines = [];
        for (const [file, width] of [['small.html', 360], ['small.html', 1280], ['crowded.html', 360],
            ['crowded.html', 1024], ['small.svg', 900], ['crowded.svg', 900],
            ['lines.html', 360], ['lines.html', 1024], ['lines.html', 1280], ['lines.svg', 900],
            ['short.html', 360], ['long.html', 360], ['long.html', 1280], ['long.svg', 900]]) {
          lines.push(file + ': ' + faults(await frame(file, width)));
        }
        return lines.join('\\n');
      })().catch(String).then(body => fetch('done', {method: 'POST', body}));
      </script>
      """;

  @TempDir Path dir;

  @Test
  void inChromiumNothingIsCutOffOrCovered() throws Exception {
    assertSoundIn(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--remote-debugging-port=0",
        "--user-data-dir=" + dir);
  }

  @Test
  void inFirefoxNeither() throws Exception {
    assertSoundIn("firefox-esr", "--headless", "--offline", "--profile", dir.toString());
  }

  private static Map<String, String> files() {
    return Map.of(
        "/probe.html",
        PROBE,
        "/small.html",
        HtmlReport.of(Samples.regressed()),
        "/small.svg",
        SvgReport.of(Samples.regressed()),
        "/crowded.html",
        HtmlReport.of(crowded()),
        "/crowded.svg",
        SvgReport.of(crowded()),
        "/lines.html",
        HtmlReport.of(lines()),
        "/lines.svg",
        SvgReport.of(lines()),
        "/short.html",
        HtmlReport.of(Samples.progress(3)),
        "/long.html",
        HtmlReport.of(Samples.progress(3000)),
        "/long.svg",
        SvgReport.of(Samples.progress(3000)));
  }

  private void assertSoundIn(String... browser) throws Exception {
    assumeTrue(ChildJvm.isInstalled(browser[0]), browser[0] + " is not installed");
    Map<String, String> files = files();
    CompletableFuture<String> findings = new CompletableFuture<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          if (path.equals("/done")) {
            findings.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          }
          exchange
              .getResponseHeaders()
              .add("Content-Type", path.endsWith(".svg") ? "image/svg+xml" : "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(files.getOrDefault(path, "").getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    List<String> command = new ArrayList<>(List.of(browser));
    command.add("http://127.0.0.1:" + server.getAddress().getPort() + "/probe.html");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(findings.get(2, TimeUnit.MINUTES).lines())
          .containsExactly(
              "small.html: 12 runs []",
              "small.html: 12 runs []",
              "crowded.html: 750 runs []",
              "crowded.html: 750 runs []",
              "small.svg: 12 runs []",
              "crowded.svg: 125 runs []",
              "lines.html: 110 runs []",
              "lines.html: 110 runs []",
              "lines.html: 110 runs []",
              "lines.svg: 30 runs []",
              "short.html: 8 runs []",
              "long.html: 12 runs []",
              "long.html: 12 runs []",
              "long.svg: 12 runs []");
    } finally {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
      all.forEach(ProcessHandle::destroyForcibly);
      process.waitFor();
      server.stop(0);
    }
  }

  /** Eight long names in one plot, whose lines end close together; two of them early. */
  private static Report lines() {
    List<Row> rows = new ArrayList<>();
    for (int size : List.of(1000, 16000, 160000)) {
      for (int i = 0; i < 8; i++) {
        Entry entry =
            Samples.entry("submission-" + "WM".repeat(3 * i), Category.OUTSIDE, size, null, null);
        rows.add(
            i > 5 && size > 16000
                ? Samples.crashed(entry)
                : steady(entry, size * 1e-4 * (1 + i * 0.01)));
      }
    }
    return Samples.report(results(rows.toArray(Row[]::new)));
  }

  /** 25 programs at three sizes on one and two cores, some with awkward names, and a wrong one. */
  private static Report crowded() {
    List<String> awkward =
        List.of("<img src=x>" + "long".repeat(20), "WWW MMM ".repeat(6), "张三的程序");
    List<Row> rows = new ArrayList<>();
    for (int size : List.of(1000, 16000, 160000)) {
      for (int cores = 1; cores <= 2; cores++) {
        for (int i = 0; i <= 25; i++) {
          Entry entry =
              Samples.at(
                      Samples.entry(
                          i < 3 ? awkward.get(i) : "p" + i,
                          i == 4 ? Category.SHORTCUTS : Category.OUTSIDE,
                          size,
                          null,
                          null),
                      Dimension.CORES,
                      "" + cores)
                  .with(new Recipe("a </pre><script>", null, Recipe.Start.OTHER));
          rows.add(
              i == 25
                  ? new Failed(entry, "crashed", List.of("<script>" + "x".repeat(300)))
                  : steady(entry, size * 1e-3 * (1 + i * i / 5) / (i % 2 == 0 ? cores : 1)));
        }
      }
    }
    return new Report(results(rows.toArray(Row[]::new)), "<script>A & B", Metric.WALL, Set.of());
  }
}
