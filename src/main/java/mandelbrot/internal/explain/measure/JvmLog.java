package mandelbrot.internal.explain.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * When a JVM loaded its main class and finished optimising each method, and how long it collected.
 * Logging that costs a run next to nothing, whereas the recorder gives the JIT and the collector
 * work of its own.
 *
 * @param optimised by Type.method
 * @param pausedSeconds for which the collector stopped all threads
 */
record JvmLog(Instant main, Map<String, Instant> optimised, double pausedSeconds) {
  private static final Pattern PAUSE = Pattern.compile(".* GC\\(\\d+\\) Pause .* (\\d+[.,]\\d+)ms");
  private static final Pattern LOADED = Pattern.compile("\\[(\\d+)ms *] (\\S+) source: .*");

  /** Tier 4 is the optimising compiler. */
  private static final Pattern INSTALLED =
      Pattern.compile("\\[(\\d+)ms *] Installing (?:osr )?method \\(4\\) ([^(]+)\\(.*");

  /** The flag that writes it. */
  static String flag(Path file) {
    return "-Xlog:class+load,nmethod+install,gc:file=\"" + file + "\":timemillis:filecount=0";
  }

  /** None if the JVM did not write one. */
  static Optional<JvmLog> read(Path file) throws IOException {
    Instant main = null;
    double paused = 0;
    Map<String, Instant> optimised = new HashMap<>();
    String text = Files.exists(file) ? FileUtils.readFileToString(file.toFile(), UTF_8) : "";
    for (String line : text.lines().toList()) {
      Matcher loaded = LOADED.matcher(line);
      Matcher installed = INSTALLED.matcher(line);
      Matcher pause = PAUSE.matcher(line);
      if (pause.matches()) {
        paused += Double.parseDouble(pause.group(1).replace(',', '.')) / 1e3;
      } else if (main == null && loaded.matches() && !Stack.isJdk(loaded.group(2))) {
        main = moment(loaded);
      } else if (installed.matches()) {
        optimised.putIfAbsent(installed.group(2), moment(installed));
      }
    }
    return main == null ? Optional.empty() : Optional.of(new JvmLog(main, optimised, paused));
  }

  private static Instant moment(Matcher line) {
    return Instant.ofEpochMilli(Long.parseLong(line.group(1)));
  }

  /** For the first of those methods that was optimised at all. A caller may have inlined it. */
  Optional<Instant> whenOptimised(List<String> methods) {
    return methods.stream().flatMap(method -> Stream.ofNullable(optimised.get(method))).findFirst();
  }
}
