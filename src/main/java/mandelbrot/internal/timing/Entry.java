package mandelbrot.internal.timing;

import org.jspecify.annotations.Nullable;

/**
 * One row of a comparison: a program at one size, thread count and JDK.
 *
 * @param name unique in its comparison: the program, and each parameter that the comparison varies
 * @param program a variant's name, or the name given to an outside program
 * @param category "game rules", "shortcuts" or "outside"
 * @param threads null for a program that takes no thread count
 * @param jdk the JDK's version; null for an outside program
 */
public record Entry(
    String name,
    String program,
    String category,
    int size,
    @Nullable Integer threads,
    @Nullable String jdk) {}
