package mandelbrot.internal.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import mandelbrot.internal.compare.report.chart.LogAxis;
import mandelbrot.internal.compare.results.Results;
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
        .contains("Not timed: broken (wrong output).", "takes shortcuts");
  }

  @Test
  void barsAreAsLongAsTheirFigures() throws Exception {
    assertThat(barPercents(results(steady(variant("a"), 1), steady(outside("b"), 20))))
        .containsExactly(4.9, 98.03);
  }

  @Test
  void closeTimesStayApartWhenOthersAreAHundredTimesAsLong() throws Exception {
    Results results =
        results(steady(variant("a"), 0.15), steady(variant("b"), 0.3), steady(variant("c"), 19));
    List<Double> widths = barPercents(results);
    assertThat(widths.get(0)).isBetween(8.0, widths.get(1) - 8);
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
        .contains("size N (log scales)", "1000", "2000")
        .containsSubsequence("4.00 s a (1 thread)", "500 ms a (2 threads)");
  }

  @Test
  void aProgramWithoutAThreadCountGetsABarAndNoLine() throws Exception {
    Results sweep =
        results(
            steady(variant("a", 4000, 1, "17"), 4),
            steady(variant("a", 4000, 4, "17"), 1),
            steady(outside("b"), 2));
    assertThat(texts(sweep)).contains("threads (log scales)").containsOnlyOnce("b", "2.00 s");
  }

  @Test
  void namesStayText() throws Exception {
    assertThat(texts(results(steady(outside("<b>&\"%s\0\uffff]]>"), 1))))
        .contains("<b>&\"%s\\x00]]>");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "0.001, 0.001", "2e-6, 600", "0.3, 0.31", "0.999, 1000"})
  void axesFitTheirValues(double low, double high) {
    LogAxis axis = LogAxis.around(low, high);
    assertThat(axis.ticks()).hasSizeBetween(3, 8).isSorted();
    assertThat(axis.ticks()).allMatch(tick -> axis.share(tick) >= 0 && axis.share(tick) <= 1);
    assertThat(axis.low()).isBetween(low / 1.2, low);
    assertThat(axis.high()).isBetween(high, high * 1.2);
  }

  private static List<Double> barPercents(Results results) throws Exception {
    return elements(results, "rect").stream()
        .map(bar -> Double.parseDouble(bar.getAttribute("width").replace("%", "")))
        .toList();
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
