/** The programs that can be entered: variants, Java programs and commands. */
@NullMarked
package mandelbrot.internal.compare.programs;

import org.jspecify.annotations.NullMarked;
