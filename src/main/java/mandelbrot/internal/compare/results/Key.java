package mandelbrot.internal.compare.results;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an entry is: a program, and its value in each dimension that applies to it. Names, matches
 * with a baseline, references and charts all derive from this.
 *
 * @param program what reports call it
 * @param path what identifies a Java program that the user gave no name; else empty. Its {@code
 *     program} is only as much of this as tells it from its rivals
 * @param jvmFlags what its set of flags holds, quoted as for a shell; empty if there are none
 */
public record Key(String program, String path, Map<Dimension, String> values, String jvmFlags) {
  /** The name of the empty set of flags, unless the user gives it another. */
  public static final String NO_FLAGS = "default";

  /** Null if the dimension does not apply, as a JDK does not to a command. */
  public @Nullable String get(Dimension dimension) {
    return values.get(dimension);
  }

  public int size() {
    return Integer.parseInt(requireNonNull(get(Dimension.SIZE)));
  }

  /** What all keys of one program at one size have in common, whatever their rivals. */
  public String task() {
    return program.substring(program.lastIndexOf('/') + 1) + " " + size();
  }

  /** By path; or by name, if either has no path. */
  public boolean isSameProgram(Key other) {
    return (path.isEmpty() || other.path.isEmpty())
        ? program.equals(other.program)
        : path.equals(other.path);
  }

  /** The same with that value. */
  public Key with(Dimension dimension, String value) {
    Map<Dimension, String> changed = new HashMap<>(values);
    changed.put(dimension, value);
    return new Key(program, path, changed, jvmFlags);
  }

  /** What the entries along a sweep of those dimensions have in common. */
  public Key without(Dimension... dimensions) {
    Map<Dimension, String> rest = new HashMap<>(values);
    rest.keySet().removeAll(List.of(dimensions));
    return new Key(program, path, rest, rest.containsKey(Dimension.FLAGS) ? jvmFlags : "");
  }
}
