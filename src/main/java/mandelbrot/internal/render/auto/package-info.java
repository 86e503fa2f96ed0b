/** The variant {@code auto}: its built-in rule, and the plans that it follows. */
@NullMarked
package mandelbrot.internal.render.auto;

import org.jspecify.annotations.NullMarked;
