package mandelbrot.internal.render.variant;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * The fastest variant for the size: the plan's choice if there is a valid plan, else the built-in
 * rule's.
 *
 * @param planFile if it is null or does not exist, the built-in rule decides
 */
public record Auto(Set<Source> sources, @Nullable File planFile, PrintStream warnings)
    implements Variant {
  /** The name that users type. */
  public static final String LABEL = "auto";

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Set<Source> needs() {
    return Set.of();
  }

  @Override
  public boolean isThreaded() {
    return sources.contains(Source.THREADS);
  }

  @Override
  public Category category() {
    return (sources.contains(Source.SHORTCUTS) ? Registry.CERTIFIED : Registry.VECTOR).category();
  }

  @Override
  public Renderer open(int size, Settings settings) throws UnavailableException, IOException {
    Variant planned = planned(size, settings);
    if (planned != null) {
      try {
        return choose(planned, "the plan " + planFile + " names it for this size", size, settings);
      } catch (UnavailableException | IOException e) {
        warn("the plan names " + planned.label() + ", which cannot run: " + e.getMessage());
      }
    }
    for (Registry variant : BuiltInRule.ranking(size, settings)) {
      try {
        return choose(variant, "the built-in rule expects it to be fastest", size, settings);
      } catch (UnavailableException | IOException e) {
        settings.log().stage("passed over " + variant.label() + ": " + e.getMessage());
      }
    }
    return choose(Registry.SINGLE_THREADED, "nothing else would be faster", size, settings);
  }

  private static Renderer choose(Variant variant, String why, int size, Settings settings)
      throws UnavailableException, IOException {
    settings.log().stage("auto chose " + variant.label() + ": " + why);
    return variant.open(size, settings);
  }

  private @Nullable Variant planned(int size, Settings settings) {
    if (planFile == null || !planFile.exists()) {
      return null;
    }
    Plan plan;
    try {
      plan = PlanFile.read(planFile);
    } catch (IOException e) {
      warn(e.getMessage() + ".");
      return null;
    }
    Map<String, String> differences = plan.differences(Host.describe());
    if (!differences.isEmpty()) {
      StringJoiner list = new StringJoiner("; ");
      differences.forEach(
          (key, now) -> list.add(key + " was " + plan.measuredOn().get(key) + " and is " + now));
      warn("the plan " + planFile + " was measured elsewhere: " + list + ".");
      return null;
    }
    Variant variant = Variants.BUILT_IN.find(plan.winner(size)).orElse(null);
    if (variant == null) {
      warn("the plan names " + plan.winner(size) + ", which is not a variant.");
    } else if (!settings.sources().containsAll(variant.needs())) {
      settings.log().stage("the plan names " + variant.label() + ", which --sources rules out");
      return null;
    }
    return variant;
  }

  private void warn(String problem) {
    String remedy = " Using the built-in rule; run `tune` for a new plan.";
    warnings.println("warning: " + Printable.of(problem) + remedy);
  }
}
