package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives entries the shortest names that tell them apart. */
public final class Names {
  private Names() {}

  /** The same entries in the same order, each named for this company. */
  public static List<Entry> among(List<Entry> entries) {
    Map<String, Long> pathsByEnding =
        entries.stream()
            .map(entry -> entry.key().path())
            .distinct()
            .flatMap(Names::endings)
            .collect(groupingBy(ending -> ending, counting()));
    Sweep sweep = Sweep.of(entries);
    List<Entry> named = new ArrayList<>();
    for (Entry entry : entries) {
      Key old = entry.key();
      String program =
          old.path().isEmpty()
              ? old.program()
              : endings(old.path())
                  .filter(ending -> pathsByEnding.getOrDefault(ending, 0L) == 1)
                  .findFirst()
                  .orElse(old.path());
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
}
