package mandelbrot.internal.compare.results;

import java.util.Locale;

/** Something that a comparison can vary. Names give the dimensions in this order. */
public enum Dimension {
  SIZE,
  CORES,
  THREADS,
  JDK,
  /** The name of a set of JVM flags. */
  FLAGS;

  /** What exports and chart axes call it. */
  public String parameter() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether its values are whole numbers. */
  public boolean isCount() {
    return this != JDK && this != FLAGS;
  }

  /** A value as it stands in an entry's name. */
  public String label(String value) {
    return switch (this) {
      case SIZE -> "N=" + value;
      case CORES, THREADS ->
          value + " " + (value.equals("1") ? parameter().replaceAll("s$", "") : parameter());
      case JDK -> "JDK " + value;
      case FLAGS -> value;
    };
  }
}
