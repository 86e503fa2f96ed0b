package mandelbrot.internal.report;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.StringJoiner;
import mandelbrot.internal.timing.Entry;
import org.jspecify.annotations.Nullable;

/** A number that a comparison may vary, and that then stands in its entries' names. */
enum Sweep {
  SIZE("N=\\d+"),
  THREADS("\\d+ threads?");

  private final String inNames;

  Sweep(String inNames) {
    this.inNames = inNames;
  }

  /** Null for a program that takes no thread count. */
  @Nullable Integer of(Entry entry) {
    return this == SIZE ? Integer.valueOf(entry.size()) : entry.threads();
  }

  /** Whether some program appears with more than one value. */
  boolean variesIn(List<Standing> all) {
    return all.stream().map(Standing::entry).collect(groupingBy(Entry::program)).values().stream()
        .anyMatch(entries -> entries.stream().map(this::of).distinct().count() > 1);
  }

  /**
   * The name shared along the sweep: "a (N=200, 2 threads)" without its size is "a (2 threads)".
   */
  String nameWithout(Entry entry) {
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
