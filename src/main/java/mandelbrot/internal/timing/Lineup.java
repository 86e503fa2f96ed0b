package mandelbrot.internal.timing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.variant.Category;
import mandelbrot.internal.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Turns what is to be compared into contenders: one for each size, thread count and JDK.
 *
 * @param settings its thread count gives way to {@code threadCounts}
 * @param autoOptions the flags that steer {@code auto}, as the user gave them
 */
public record Lineup(
    List<Integer> sizes,
    List<Integer> threadCounts,
    List<Jdk> jdks,
    Settings settings,
    List<String> autoOptions,
    Duration timeout) {

  /** The contenders, size by size. */
  public List<Contender> of(List<Variant> variants, List<Program> programs) {
    List<Contender> contenders = new ArrayList<>();
    for (int size : sizes) {
      for (Variant variant : variants) {
        for (Jdk jdk : jdks) {
          if (variant.isThreaded()) {
            threadCounts.forEach(threads -> contenders.add(of(variant, size, threads, jdk)));
          } else {
            contenders.add(of(variant, size, null, jdk));
          }
        }
      }
      for (Program program : programs) {
        String name = name(program.name(), size, null, null);
        Entry entry =
            new Entry(name, program.name(), Category.OUTSIDE, size, null, null, Recipe.UNKNOWN);
        contenders.add(new Contender(entry, program.launch(size, timeout), null));
      }
    }
    return contenders;
  }

  private Contender of(Variant variant, int size, @Nullable Integer threads, Jdk jdk) {
    String label = variant.label();
    String version = version(jdk);
    Entry entry =
        new Entry(
            name(label, size, threads, version),
            label,
            variant.category(),
            size,
            threads,
            version,
            Recipe.UNKNOWN);
    Settings own = threads == null ? settings : settings.withThreads(threads);

    List<String> command = new ArrayList<>();
    Build.launcher()
        .ifPresentOrElse(
            command::add,
            () -> command.addAll(List.of(jdk.java(), "-jar", Build.location().toString())));
    command.addAll(List.of(label, "" + size, "--threads=" + own.threads()));
    command.addAll(List.of("--device=" + own.device(), "--gpu-memory=" + own.gpuMemory()));
    command.addAll(autoOptions);
    return new Contender(
        entry,
        new Launch(command, Map.of("JAVA_HOME", jdk.home().toString()), timeout),
        new Launch(JmhFork.command(jdk, variant, size, own), Map.of(), timeout));
  }

  /** The version, with the directory too where the version alone would not tell JDKs apart. */
  private String version(Jdk jdk) {
    boolean shared = jdks.stream().filter(j -> j.version().equals(jdk.version())).count() > 1;
    return shared ? jdk.version() + " in " + jdk.home() : jdk.version();
  }

  private String name(String program, int size, @Nullable Integer threads, @Nullable String jdk) {
    StringJoiner name = new StringJoiner(", ", program + " (", ")").setEmptyValue(program);
    if (sizes.size() > 1) {
      name.add("N=" + size);
    }
    if (threads != null && threadCounts.size() > 1) {
      name.add(threads + (threads == 1 ? " thread" : " threads"));
    }
    if (jdk != null && jdks.size() > 1) {
      name.add("JDK " + jdk);
    }
    return name.toString();
  }
}
