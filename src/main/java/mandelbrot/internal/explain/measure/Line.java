package mandelbrot.internal.explain.measure;

/**
 * A line of the program's own code.
 *
 * @param type the binary name of its class
 */
public record Line(String type, String method, int number) {}
