package mandelbrot.internal.compare.race.jmh;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.text.Printable;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.profile.ProfilerFactory;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.ProfilerConfig;

/** JMH's profilers, each given as {@code NAME} or {@code NAME:OPTIONS}. */
public final class Profilers {
  private Profilers() {}

  /** Why the profiler cannot run here, if it cannot. Finding out may start a process. */
  public static Optional<String> obstacle(String profiler) {
    try {
      ProfilerFactory.getProfilerOrException(config(profiler));
      return Optional.empty();
    } catch (ProfilerException e) {
      return Optional.of(
          e.getCause() instanceof ClassNotFoundException
              ? "JMH has no such profiler. Some that it has are gc, comp, stack, perf and perfasm"
              : requireNonNullElse(e.getMessage(), e.toString()).strip().replaceAll("\\s+", " "));
    }
  }

  static void add(String profiler, ChainedOptionsBuilder options) {
    ProfilerConfig config = config(profiler);
    options.addProfiler(config.getKlass(), config.getOpts());
  }

  private static ProfilerConfig config(String profiler) {
    String[] parts = profiler.split(":", 2);
    return new ProfilerConfig(parts[0], parts.length > 1 ? parts[1] : "");
  }

  /** A line for each figure, and the whole text of each finding that is no figure. */
  static List<String> findings(RunResult run) {
    List<String> lines = new ArrayList<>();
    for (Result<?> found : run.getSecondaryResults().values()) {
      if (Double.isNaN(found.getScore())) {
        found.extendedInfo().lines().filter(line -> !line.isBlank()).forEach(lines::add);
      } else {
        String score = String.format(Locale.ROOT, "%.3f", found.getScore());
        lines.add(found.getLabel() + ": " + score + " " + found.getScoreUnit());
      }
    }
    return lines.stream().map(line -> Printable.of(line.replace('\t', ' '))).toList();
  }

  /** The same profiler, writing any files into that directory. */
  public static String writingTo(Path directory, String profiler) {
    if (!profiler.matches("(jfr|async)(:.*)?")) {
      return profiler;
    }
    List<String> options = new ArrayList<>(List.of(config(profiler).getOpts().split(";", -1)));
    options.removeIf(option -> option.isEmpty() || option.startsWith("dir="));
    options.add("dir=" + directory);
    return config(profiler).getKlass() + ":" + String.join(";", options);
  }

  /** The directory that one of them names for its files, if any does. */
  public static Optional<Path> directoryNamedBy(List<String> profilers) {
    return profilers.stream()
        .flatMap(profiler -> Stream.of(config(profiler).getOpts().split(";", -1)))
        .filter(option -> option.startsWith("dir="))
        .map(option -> Path.of(option.substring("dir=".length())))
        .findFirst();
  }
}
