package mandelbrot.internal.render.variant;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.machine.Machine;

/**
 * The fastest variant for every size, as measured on one machine.
 *
 * @param measuredOn what the timings depend on; see {@link #conditions}
 * @param ranges in order, from size 1 to the largest without a gap
 */
public record Plan(Map<String, String> measuredOn, List<Range> ranges, List<Timing> timings) {
  /** The winner from size {@code first} to size {@code last}. */
  public record Range(int first, int last, String variant) {}

  /** The median time of a whole process. */
  public record Timing(int size, String variant, long micros) {}

  static final List<String> CONDITIONS = List.of("cpu", "cores", "jdk", "build", "gpu");

  public static Map<String, String> conditions(Machine machine) {
    List<String> values =
        List.of(machine.cpu(), "" + machine.cores(), machine.jdk(), machine.build(), machine.gpu());
    Map<String, String> conditions = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      conditions.put(CONDITIONS.get(i), values.get(i));
    }
    return conditions;
  }

  /** The conditions that are not this machine's, each with its present value. */
  public Map<String, String> differences(Machine machine) {
    Map<String, String> differences = conditions(machine);
    for (String key : CONDITIONS) {
      differences.remove(key, measuredOn.get(key));
    }
    return differences;
  }

  public String winner(int size) {
    for (Range range : ranges) {
      if (size <= range.last()) {
        return range.variant();
      }
    }
    throw new IllegalArgumentException("no picture has size " + size);
  }
}
