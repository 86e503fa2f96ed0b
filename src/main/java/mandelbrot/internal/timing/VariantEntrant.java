package mandelbrot.internal.timing;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.variant.Category;
import mandelbrot.internal.variant.Variant;

/**
 * One of the suite's variants, started as the suite itself was: by the launcher, or from the jar.
 *
 * @param options for its command line, beyond the settings
 */
public record VariantEntrant(Variant variant, List<String> options) implements Entrant {
  /** The JVM reads these last, so they override the launcher's flags. */
  private static final String FLAGS_VARIABLE = "_JAVA_OPTIONS";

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
      launch = through(script, arguments, conditions, timeout);
      // The script may be gone after the next build.
      String typed = through(Build.commandName(), arguments, conditions, timeout).commandLine();
      recipe = new Recipe(typed, null, flags, Recipe.Start.LAUNCHER);
      workshop.tryFlags(conditions, recipe);
      // The launcher's first run under new conditions makes a start-up cache.
      List<String> onePixel = new ArrayList<>(List.of("1"));
      onePixel.addAll(conditions.settings().withThreads(1).options());
      workshop.once(
          through(script, onePixel, conditions, Workshop.PATIENCE), "did not start", recipe);
    }
    return new Prepared(launch, recipe, new JmhJob.Subject(name(), null, List.of()));
  }

  private static Launch through(
      String script, List<String> arguments, Conditions conditions, Duration timeout) {
    Map<String, String> environment = new HashMap<>();
    environment.put("JAVA_HOME", conditions.jdk().home().toString());
    String flags = conditions.flags().text();
    if (flags != null) {
      String inherited = requireNonNullElse(System.getenv(FLAGS_VARIABLE), "");
      environment.put(FLAGS_VARIABLE, (inherited + " " + flags).strip());
    }
    List<String> command = new ArrayList<>(List.of(script));
    command.addAll(arguments);
    return new Launch(command, environment, timeout);
  }
}
