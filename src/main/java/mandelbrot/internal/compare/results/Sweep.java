package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.StringJoiner;
import mandelbrot.internal.compare.judge.RankedEntry;
import org.jspecify.annotations.Nullable;

/** A number that a comparison may vary, and that then stands in its entries' names. */
public enum Sweep {
  SIZE("N=\\d+"),
  THREADS("\\d+ threads?");

  private final String inNames;

  Sweep(String inNames) {
    this.inNames = inNames;
  }

  /** Null for a program that takes no thread count. */
  public @Nullable Integer of(Entry entry) {
    return this == SIZE ? Integer.valueOf(entry.size()) : entry.threads();
  }

  /** Whether some program appears with more than one value. */
  public boolean variesIn(List<RankedEntry> all) {
    return all.stream()
        .map(RankedEntry::entry)
        .collect(groupingBy(Entry::program))
        .values()
        .stream()
        .anyMatch(entries -> entries.stream().map(this::of).distinct().count() > 1);
  }

  /**
   * The name shared along the sweep: "a (N=200, 2 threads)" without its size is "a (2 threads)".
   */
  public String nameWithout(Entry entry) {
    String name = entry.name();
    String start = entry.program() + " (";
    if (!name.startsWith(start) || !name.endsWith(")")) {
      return name;
    }
    StringJoiner rest = new StringJoiner(", ", start, ")").setEmptyValue(entry.program());
    for (String setting : name.substring(start.length(), name.length() - 1).split(", ", -1)) {
      if (!setting.matches(inNames)) {
        rest.add(setting);
      }
    }
    return rest.toString();
  }
}
