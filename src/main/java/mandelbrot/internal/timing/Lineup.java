package mandelbrot.internal.timing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import mandelbrot.internal.render.Settings;

/**
 * Turns entrants into contenders: one for each size, JDK, set of flags and thread count that
 * applies to them.
 *
 * @param settings its thread count gives way to {@code threadCounts}
 */
public record Lineup(
    List<Integer> sizes,
    List<Integer> threadCounts,
    List<Jdk> jdks,
    List<JvmFlags> flagSets,
    Settings settings,
    Duration timeout) {

  /** One size, on the running JDK as it comes. */
  public Lineup(int size, Settings settings, Duration timeout) {
    this(
        List.of(size),
        List.of(settings.threads()),
        List.of(Jdk.current()),
        List.of(JvmFlags.NONE),
        settings,
        timeout);
  }

  /** The contenders, size by size. */
  public List<Contender> of(List<? extends Entrant> entrants) {
    List<Contender> contenders = new ArrayList<>();
    for (int size : sizes) {
      for (Entrant entrant : entrants) {
        for (Jdk jdk : allOrFirst(entrant.takesJvm(), jdks)) {
          for (JvmFlags flags : allOrFirst(entrant.takesJvm(), flagSets)) {
            for (int threads : allOrFirst(entrant.isThreaded(), threadCounts)) {
              Settings own = entrant.isThreaded() ? settings.withThreads(threads) : settings;
              contenders.add(contender(entrant, new Conditions(size, own, jdk, flags, timeout)));
            }
          }
        }
      }
    }
    return contenders;
  }

  private static <T> List<T> allOrFirst(boolean all, List<T> values) {
    return all ? values : values.subList(0, 1);
  }

  /** Its name holds each of its conditions that the comparison varies. */
  private Contender contender(Entrant entrant, Conditions conditions) {
    int threads = conditions.settings().threads();
    String jdk = version(conditions.jdk());
    StringJoiner name =
        new StringJoiner(", ", entrant.name() + " (", ")").setEmptyValue(entrant.name());
    if (sizes.size() > 1) {
      name.add("N=" + conditions.size());
    }
    if (entrant.isThreaded() && threadCounts.size() > 1) {
      name.add(threads + (threads == 1 ? " thread" : " threads"));
    }
    if (entrant.takesJvm() && jdks.size() > 1) {
      name.add("JDK " + jdk);
    }
    if (entrant.takesJvm() && flagSets.size() > 1) {
      name.add(conditions.flags().name());
    }
    Entry entry =
        new Entry(
            name.toString(),
            entrant.name(),
            entrant.category(),
            conditions.size(),
            entrant.isThreaded() ? threads : null,
            entrant.takesJvm() ? jdk : null,
            Recipe.UNKNOWN);
    return new Contender(entry, entrant, conditions);
  }

  /** The version, with the directory too where the version alone would not tell JDKs apart. */
  private String version(Jdk jdk) {
    boolean shared = jdks.stream().filter(j -> j.version().equals(jdk.version())).count() > 1;
    return shared ? jdk.version() + " in " + jdk.home() : jdk.version();
  }
}
