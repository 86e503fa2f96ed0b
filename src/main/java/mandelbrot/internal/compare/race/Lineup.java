package mandelbrot.internal.compare.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.render.Settings;

/**
 * Turns programs into contenders: one for each size, JDK, set of flags and thread count that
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
  public List<PlannedEntry> of(List<? extends Program> programs) {
    List<PlannedEntry> contenders = new ArrayList<>();
    for (int size : sizes) {
      for (Program program : programs) {
        for (Jdk jdk : allOrFirst(program.takesJvm(), jdks)) {
          for (JvmFlags flags : allOrFirst(program.takesJvm(), flagSets)) {
            for (int threads : allOrFirst(program.isThreaded(), threadCounts)) {
              Settings own = program.isThreaded() ? settings.withThreads(threads) : settings;
              contenders.add(contender(program, new Conditions(size, own, jdk, flags, timeout)));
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
  private PlannedEntry contender(Program program, Conditions conditions) {
    int threads = conditions.settings().threads();
    String jdk = version(conditions.jdk());
    StringJoiner name =
        new StringJoiner(", ", program.name() + " (", ")").setEmptyValue(program.name());
    if (sizes.size() > 1) {
      name.add("N=" + conditions.size());
    }
    if (program.isThreaded() && threadCounts.size() > 1) {
      name.add(threads + (threads == 1 ? " thread" : " threads"));
    }
    if (program.takesJvm() && jdks.size() > 1) {
      name.add("JDK " + jdk);
    }
    if (program.takesJvm() && flagSets.size() > 1) {
      name.add(conditions.flags().name());
    }
    Entry entry =
        new Entry(
            name.toString(),
            program.name(),
            program.category(),
            conditions.size(),
            program.isThreaded() ? threads : null,
            program.takesJvm() ? jdk : null,
            Recipe.UNKNOWN);
    return new PlannedEntry(entry, program, conditions);
  }

  /** The version, with the directory too where the version alone would not tell JDKs apart. */
  private String version(Jdk jdk) {
    boolean shared = jdks.stream().filter(j -> j.version().equals(jdk.version())).count() > 1;
    return shared ? jdk.version() + " in " + jdk.home() : jdk.version();
  }
}
