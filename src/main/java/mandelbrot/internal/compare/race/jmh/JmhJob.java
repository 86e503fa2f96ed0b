package mandelbrot.internal.compare.race.jmh;

import com.google.gson.Gson;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.render.Settings;

/**
 * What one JMH fork is to do. It travels in the environment, which JMH hands on to the fork.
 *
 * @param flags the user's, for the fork's JVM
 * @param digest the MD5 that the output must have
 * @param verbose whether what JMH and the fork print goes to standard error, instead of nowhere
 */
public record JmhJob(
    Program.Subject subject,
    int size,
    Settings settings,
    List<String> flags,
    List<String> profilers,
    String digest,
    boolean verbose) {
  private static final String VARIABLE = "MANDELBROT_JMH_JOB";

  public static JmhJob in(Map<String, String> environment) {
    return new Gson().fromJson(environment.get(VARIABLE), JmhJob.class);
  }

  public Map<String, String> environment() {
    return Map.of(VARIABLE, new Gson().toJson(this));
  }
}
