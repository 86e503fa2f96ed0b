package mandelbrot.internal.timing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.variant.Category;
import mandelbrot.internal.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * One of the suite's variants, started as the suite itself was: by the launcher, or from the jar.
 *
 * @param options for its command line, beyond the settings
 */
public record VariantEntrant(Variant variant, List<String> options) implements Entrant {
  /** The JVM reads these last, so they override the launcher's flags. */
  private static final String FLAGS_VARIABLE = "_JAVA_OPTIONS";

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
  public boolean takesJvm() {
    return true;
  }

  @Override
  public Prepared prepare(Conditions conditions, Workshop workshop)
      throws NotPreparedException, IOException {
    List<String> arguments = new ArrayList<>(List.of(name(), "" + conditions.size()));
    arguments.addAll(conditions.settings().options());
    arguments.removeIf(option -> !isThreaded() && option.startsWith("--threads"));
    arguments.addAll(options);
    Duration timeout = conditions.timeout();
    String flags = conditions.flags().text();
    Launch launch;
    Recipe recipe;
    // Windows cannot start a bash script, even if one has started us.
    String script = File.separatorChar == '/' ? Build.launcher().orElse(null) : null;
    if (script == null) {
      arguments.addAll(0, List.of("-jar", Build.location().toString()));
      List<String> command = conditions.jdk().java(conditions.flags().words(), arguments);
      launch = new Launch(command, Map.of(), timeout);
      recipe = new Recipe(launch.commandLine(), null, flags, Recipe.Start.PLAIN_JAVA);
      workshop.tryFlags(conditions, recipe);
    } else {
      Map<String, String> environment = environment(conditions.jdk(), flags);
      launch = through(script, arguments, environment, timeout);
      // The script may be gone after the next build.
      String typed = through(Build.commandName(), arguments, environment, timeout).commandLine();
      recipe = new Recipe(typed, null, flags, Recipe.Start.LAUNCHER);
      workshop.tryFlags(conditions, recipe);
      recipe = recipe.with(rehearse(script, conditions, workshop, recipe));
    }
    return new Prepared(launch, recipe, new JmhJob.Subject(name(), null, List.of()));
  }

  /**
   * Draws one pixel, so that the launcher makes its start-up cache now. Some flags keep the JVM
   * from using that, which only its log tells.
   */
  private static Recipe.Start rehearse(
      String script, Conditions conditions, Workshop workshop, Recipe recipe)
      throws NotPreparedException, IOException {
    Jdk jdk = conditions.jdk();
    String flags = conditions.flags().text();
    Path log = null;
    if (flags != null) {
      log = workshop.directory("trying " + flags + " on " + jdk.home()).resolve("classes.log");
      flags += " -Xlog:class+load:file=\"" + log + "\":none";
    }
    List<String> onePixel = new ArrayList<>(List.of("1"));
    onePixel.addAll(conditions.settings().withThreads(1).options());
    Launch launch = through(script, onePixel, environment(jdk, flags), Workshop.PATIENCE);
    workshop.once(launch, "did not start", recipe);
    return log == null
            || (Files.exists(log) && CACHED.matcher(Files.readString(log, ISO_8859_1)).find())
        ? Recipe.Start.LAUNCHER
        : Recipe.Start.LAUNCHER_WITHOUT_CACHE;
  }

  private static Map<String, String> environment(Jdk jdk, @Nullable String flags) {
    Map<String, String> environment = new HashMap<>(Map.of("JAVA_HOME", jdk.home().toString()));
    if (flags != null) {
      String inherited = requireNonNullElse(System.getenv(FLAGS_VARIABLE), "");
      environment.put(FLAGS_VARIABLE, (inherited + " " + flags).strip());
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
