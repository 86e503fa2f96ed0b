package mandelbrot.internal.verify;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** With -Dexhaustive=true, tests try more cases. As a hook, it multiplies a property's tries. */
final class Exhaustive implements AroundPropertyHook {
  static final int FACTOR = Boolean.getBoolean("exhaustive") ? 5 : 1;

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    context.attributes().setTries(FACTOR * context.attributes().tries().orElseThrow());
    return property.execute();
  }
}
