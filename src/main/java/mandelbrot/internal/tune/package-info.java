/** Racing the variants to make a plan for {@code auto}. */
@NullMarked
package mandelbrot.internal.tune;

import org.jspecify.annotations.NullMarked;
