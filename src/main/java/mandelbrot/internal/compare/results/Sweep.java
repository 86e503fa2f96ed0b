package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The dimensions that a comparison varies, each with its values: numbers from the least, others in
 * the order of their first use.
 */
public record Sweep(Map<Dimension, List<String>> values) {

  public static Sweep of(List<Entry> entries) {
    List<Key> keys = entries.stream().map(Entry::key).toList();
    Map<Dimension, List<String>> values = new EnumMap<>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      List<String> used =
          keys.stream().flatMap(key -> Stream.ofNullable(key.get(dimension))).distinct().toList();
      // In merged results, one program may have run both confined and not.
      if (used.size() > 1
          || (dimension == Dimension.CORES
              && !used.isEmpty()
              && keys.stream().anyMatch(key -> key.get(dimension) == null))) {
        values.put(
            dimension,
            dimension.isCount()
                ? used.stream().sorted(Comparator.comparingInt(Integer::parseInt)).toList()
                : used);
      }
    }
    if (threadsFollowCores(keys)) {
      values.remove(Dimension.THREADS);
    }
    return new Sweep(values);
  }

  /**
   * Whether the thread count is no choice of its own: it equals the number of cores, and is the
   * same for all that were not confined.
   */
  public static boolean threadsFollowCores(List<Key> keys) {
    Set<String> unconfined = new HashSet<>();
    for (Key key : keys) {
      String threads = key.get(Dimension.THREADS);
      String cores = key.get(Dimension.CORES);
      if (threads != null && cores == null) {
        unconfined.add(threads);
      } else if (threads != null && !threads.equals(cores)) {
        return false;
      }
    }
    return unconfined.size() < 2;
  }

  /** The same entries in the same order, each with the shortest name that tells it apart. */
  public static List<Entry> named(List<Entry> entries) {
    Map<String, Long> pathsByEnding =
        entries.stream()
            .map(entry -> entry.key().path())
            .distinct()
            .flatMap(Sweep::endings)
            .collect(groupingBy(ending -> ending, counting()));
    Sweep sweep = of(entries);
    List<Entry> named = new ArrayList<>();
    for (Entry entry : entries) {
      Key old = entry.key();
      String shortest =
          endings(old.path())
              .filter(ending -> pathsByEnding.getOrDefault(ending, 0L) == 1)
              .findFirst()
              .orElse(old.path());
      String program = old.path().isEmpty() ? old.program() : shortest;
      Key key = new Key(program, old.path(), old.values(), old.jvmFlags());
      named.add(new Entry(sweep.name(key), key, entry.category(), entry.recipe()));
    }
    return named;
  }

  /** Of a/b/c: c, b/c and a/b/c. */
  private static Stream<String> endings(String path) {
    List<String> parts = List.of(path.split("/", -1));
    return IntStream.rangeClosed(1, parts.size())
        .mapToObj(count -> String.join("/", parts.subList(parts.size() - count, parts.size())));
  }

  /** An entry's name within its ranking, which has one size and one number of cores. */
  public String nameAmongRivals(Entry entry) {
    return name(entry.key()).equals(entry.name())
        ? name(entry.key().without(Dimension.SIZE, Dimension.CORES))
        : entry.name();
  }

  /** The program, and those of the key's values that vary: "vector (N=200, 2 threads)". */
  public String name(Key key) {
    String settings = settings(key);
    return key.program() + (settings.isEmpty() ? "" : " (" + settings + ")");
  }

  /** The part of a name that stands in brackets. */
  public String settings(Key key) {
    return values.keySet().stream()
        .flatMap(dimension -> Stream.ofNullable(key.get(dimension)).map(dimension::label))
        .collect(joining(", "));
  }
}
