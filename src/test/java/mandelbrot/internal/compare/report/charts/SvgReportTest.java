package mandelbrot.internal.compare.report.charts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class SvgReportTest {
  @Test
  void labelsEachBarAndNamesWhatTakesShortcuts() throws Exception {
    assertThat(texts(mixed()))
        .containsSubsequence("certified", "250 ms", "vector", "500 ms")
        .contains("Not timed: broken (wrong output)")
        .anyMatch(text -> text.contains("shortcuts entries (certified)"));
  }

  @Test
  void barsAreAsLongAsTheirMedians() throws Exception {
    List<Element> bars =
        elements(results(steady(variant("a"), 1), steady(outside("b"), 20)), "rect");
    Element fast = bars.get(bars.size() - 2);
    Element slow = bars.get(bars.size() - 1);
    assertThat(Double.parseDouble(slow.getAttribute("width")) / 20)
        .isCloseTo(Double.parseDouble(fast.getAttribute("width")), within(0.1));
    assertThat(fast.getAttribute("fill")).isNotEqualTo(slow.getAttribute("fill"));
  }

  @Test
  void closeTimesStayApartWhenOthersAreAHundredTimesAsLong() throws Exception {
    Results results =
        results(steady(variant("a"), 0.15), steady(variant("b"), 0.3), steady(variant("c"), 19));
    List<Double> widths =
        elements(results, "rect").stream()
            .map(bar -> Double.parseDouble(bar.getAttribute("width")))
            .toList();
    assertThat(widths.get(0)).isBetween(40.0, widths.get(1) - 40);
    assertThat(texts(results)).anyMatch(text -> text.contains("log scale"));
  }

  @Test
  void longNamesWrapInsteadOfWideningTheChart() throws Exception {
    String name = "z".repeat(200);
    Results bars = results(steady(outside(name), 1));
    Results lines =
        results(steady(variant(name, 100, 2, "17"), 1), steady(variant(name, 200, 2, "17"), 2));
    for (Results results : List.of(bars, lines)) {
      assertThat(String.join("", texts(results))).contains(name);
      assertThat(Integer.parseInt(elements(results, "svg").get(0).getAttribute("width")))
          .isLessThan(1000);
    }
  }

  @Test
  void aSizeSweepHasALineForEachOtherSetting() throws Exception {
    Results sweep =
        results(
            steady(variant("a", 1000, 1, "17"), 1),
            steady(variant("a", 2000, 1, "17"), 4),
            steady(variant("a", 1000, 2, "17"), 0.5));
    assertThat(texts(sweep))
        .contains("size N", "1000", "2000")
        .containsSubsequence("a (1 thread): 4.00 s", "a (2 threads): 500 ms at 1000");
  }

  @Test
  void aProgramWithoutAThreadCountGetsABarAndNoLine() throws Exception {
    Results sweep =
        results(
            steady(variant("a", 4000, 1, "17"), 4),
            steady(variant("a", 4000, 4, "17"), 1),
            steady(outside("b"), 2));
    assertThat(texts(sweep))
        .contains("threads", "a: 1.00 s", "b", "2.00 s")
        .doesNotContain("b: 2.00 s");
  }

  @Test
  void aProgramKeepsItsColourAndItsErrorBarsStayApart() throws Exception {
    Results sweep =
        results(
            Stream.of("17", "25")
                .flatMap(
                    jdk ->
                        Stream.of(1, 2).map(threads -> steady(variant("a", 4000, threads, jdk), 1)))
                .toArray(TimedEntry[]::new));
    List<Element> paths = elements(sweep, "path");
    List<Element> lines =
        paths.stream().filter(path -> path.hasAttribute("stroke-dasharray")).toList();
    assertThat(lines)
        .map(line -> line.getAttribute("stroke"))
        .hasSize(4)
        .containsOnly(lines.get(0).getAttribute("stroke"));
    assertThat(lines)
        .as("each style is drawn, and then shown in the legend")
        .map(line -> line.getAttribute("stroke-dasharray"))
        .containsExactly("none", "none", "7 4", "7 4");
    assertThat(paths)
        .map(path -> path.getAttribute("d"))
        .filteredOn(path -> path.contains("h4m"))
        .hasSize(5)
        .doesNotHaveDuplicates();
  }

  @Test
  void namesStayText() throws Exception {
    assertThat(texts(results(steady(outside("<b>&\"%s\0\uffff]]>"), 1))))
        .contains("<b>&\"%s\\x00]]>");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "0.001, 0.001", "2e-6, 600", "0.3, 0.31", "0.999, 1000"})
  void axesEncloseTheirValues(double low, double high) {
    for (Axis axis : List.of(Axis.linear(high), Axis.logarithmic(low, high))) {
      assertThat(axis.share(low)).isBetween(0.0, axis.share(high));
      assertThat(axis.share(high)).isBetween(0.4, 1.0);
      assertThat(axis.ticks()).hasSizeBetween(2, 12);
    }
  }

  private static List<String> texts(Results results) throws Exception {
    return elements(results, "text").stream().map(Element::getTextContent).toList();
  }

  private static List<Element> elements(Results results, String tag) throws Exception {
    String svg = SvgReport.of(Samples.report(results));
    assertThat(svg).doesNotContain("NaN", "Infinity");
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
            .getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }
}
