package mandelbrot.internal.machine;

import java.util.StringJoiner;

/**
 * What timings depend on.
 *
 * @param cores the usable ones, after affinity and container limits
 * @param gpu the cards and their driver, or "none"
 * @param build a checksum of the suite's code
 */
public record Machine(String cpu, int cores, String os, String jdk, String gpu, String build) {
  /**
   * The differences in words; empty if there are none. The build does not count, since comparing
   * builds is the point.
   */
  public String differencesFrom(Machine was) {
    StringJoiner text = new StringJoiner("; ");
    String[][] parts = {
      {"CPU", was.cpu, cpu},
      {"cores", "" + was.cores, "" + cores},
      {"OS", was.os, os},
      {"JDK", was.jdk, jdk},
      {"GPU", was.gpu, gpu}
    };
    for (String[] part : parts) {
      if (!part[1].equals(part[2])) {
        text.add(part[0] + ": was " + part[1] + ", is " + part[2]);
      }
    }
    return text.toString();
  }
}
