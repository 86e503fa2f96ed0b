package mandelbrot.internal.compare.programs;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.render.variant.Variant;

/**
 * One of the suite's variants, started as the suite itself was: by the launcher, or from the jar.
 *
 * @param options for its command line, beyond the settings
 */
public record VariantProgram(Variant variant, List<String> options) implements Program {
  /**
   * The flags that can clash with the launcher's. The flight recorder's flag is left out, because
   * it can crash Java when given in _JAVA_OPTIONS.
   */
  private static final Pattern OVERRIDING =
      Pattern.compile("-XX:(?!StartFlightRecording)|-Xm[nsx]|-D");

  /** How the JVM logs a class from the cache: one of ours, or any from a layer above its own. */
  private static final Pattern CACHED =
      Pattern.compile("(?m)^mandelbrot\\..* source: shared objects|shared objects file \\(top\\)");

  @Override
  public String name() {
    return variant.label();
  }

  @Override
  public Category category() {
    return variant.category();
  }

  @Override
  public boolean isThreaded() {
    return variant.isThreaded();
  }

  @Override
  public void requireAvailable(Settings settings) throws UnavailableException, IOException {
    variant.requireSources(settings);
    variant.open(1, settings).close();
  }

  @Override
  public Prepared prepare(RunSetup setup, Preparations preparations) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(name(), "" + setup.size()));
    arguments.addAll(setup.settings().options());
    arguments.removeIf(option -> !isThreaded() && option.startsWith("--threads"));
    arguments.addAll(options);
    Duration timeout = setup.timeout();
    preparations.tryFlags(setup);

    Subject warm = new Subject(name(), null, List.of());
    // Windows cannot start a bash script, even if one has started us.
    String script = File.separatorChar == '/' ? Build.launcher().orElse(null) : null;
    if (script == null) {
      arguments.addAll(0, List.of("-jar", Build.location().toString()));
      List<String> command = setup.jdk().java(setup.flags().loggingToStderr(), arguments);
      Launch launch = new Launch(command, Map.of(), timeout);
      return new Prepared(
          launch, new Recipe(launch.commandLine(), null, Recipe.Start.PLAIN_JAVA), warm);
    }
    Map<String, String> environment = environment(setup.jdk(), setup.flags().words());
    // The script may be gone after the next build.
    String typed = through(Build.commandName(), arguments, environment, timeout).commandLine();
    Recipe recipe = new Recipe(typed, null, makeCache(script, setup, preparations));
    return new Prepared(through(script, arguments, environment, timeout), recipe, warm);
  }

  /**
   * Draws one pixel, so that the launcher makes its start-up cache now. Some flags keep the JVM
   * from using the cache, and only its class-loading log shows that, so a second run reads the log.
   */
  private static Recipe.Start makeCache(String script, RunSetup setup, Preparations preparations)
      throws IOException {
    List<String> onePixel = new ArrayList<>(List.of("1", "--output=/dev/null"));
    onePixel.addAll(setup.settings().withThreads(1).options());
    Map<String, String> environment = environment(setup.jdk(), setup.flags().words());
    Launch launch = through(script, onePixel, environment, Preparations.STEP_TIMEOUT);
    Function<List<String>, EntryFailure> failure = why -> new EntryFailure("did not start", why);
    preparations.once(launch, failure);
    return CACHED.matcher(preparations.once(loggingClasses(launch), failure)).find()
        ? Recipe.Start.LAUNCHER
        : Recipe.Start.LAUNCHER_WITHOUT_CACHE;
  }

  /**
   * Whether a JVM that the launcher starts now, as it started this one, takes classes from the
   * cache.
   */
  public static boolean launcherUsesCache(Settings settings) throws IOException {
    RunSetup here =
        new RunSetup(1, settings, Jdk.current(), JvmFlags.NONE, List.of(), Duration.ZERO);
    try (ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ZERO);
        Preparations preparations = new Preparations(supervisor)) {
      return makeCache(Build.launcher().orElseThrow(), here, preparations) == Recipe.Start.LAUNCHER;
    }
  }

  /** Our flag goes last, so that no -Xlog of the user's can silence it or change its format. */
  private static Launch loggingClasses(Launch launch) {
    String log = "_JAVA_OPTIONS=\"$_JAVA_OPTIONS -Xlog:class+load::none\" \"$@\" 2>&1";
    List<String> words = new ArrayList<>(List.of("-c", log, "sh"));
    words.addAll(launch.command());
    return through("/bin/sh", words, launch.environment(), launch.timeout());
  }

  /**
   * The JVM reads _JAVA_OPTIONS after the launcher's flags, so those override them. But only
   * JDK_JAVA_OPTIONS takes all that the java command does, such as -server.
   */
  private static Map<String, String> environment(Jdk jdk, List<String> flags) {
    Map<String, String> environment = new HashMap<>(Map.of("JAVA_HOME", jdk.home().toString()));
    for (String flag : flags) {
      String variable = OVERRIDING.matcher(flag).lookingAt() ? "_JAVA_OPTIONS" : "JDK_JAVA_OPTIONS";
      String before =
          environment.getOrDefault(variable, System.getenv().getOrDefault(variable, ""));
      environment.put(variable, (before + " " + ShellWords.join(List.of(flag))).strip());
    }
    return environment;
  }

  private static Launch through(
      String script, List<String> arguments, Map<String, String> environment, Duration timeout) {
    List<String> command = new ArrayList<>(List.of(script));
    command.addAll(arguments);
    return new Launch(command, environment, timeout);
  }
}
