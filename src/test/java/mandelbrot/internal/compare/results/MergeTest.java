package mandelbrot.internal.compare.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mandelbrot.internal.compare.report.Samples;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static Results with(String name, String flags) {
    return Samples.results(Samples.steady(Samples.flagged(Samples.variant("a"), name, flags), 1));
  }

  private static List<String> names(Results first, Results second) {
    return Merge.of(new TreeMap<>(Map.of("1.json", first, "2.json", second))).entries().stream()
        .map(Entry::name)
        .toList();
  }

  @Test
  void flagsThatAFileDoesNotNameAreKnownByTheirText() {
    assertThat(names(with("default", "-Xint"), with("default", "")))
        .containsExactly("a (-Xint)", "a (default)");
    assertThat(names(with("default", "-Xint"), with("slow", "-Xint"))).containsExactly("a");
  }

  @Test
  void aConfinedEntryDoesNotReplaceOneThatHadAllCores() {
    Results confined =
        Samples.results(Samples.steady(Samples.at(Samples.variant("a"), Dimension.CORES, "1"), 1));
    assertThat(names(with("default", ""), confined)).containsExactly("a", "a (1 core)");
  }
}
