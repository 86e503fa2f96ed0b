package mandelbrot.internal.machine;

/**
 * What timings depend on.
 *
 * @param cores the usable ones, after affinity and container limits
 * @param gpu the cards and their driver, or "none"
 * @param build a checksum of the suite's code
 */
public record Machine(String cpu, int cores, String os, String jdk, String gpu, String build) {}
