/** The Java API. Everything under {@code mandelbrot.internal} may change in any release. */
@NullMarked
package mandelbrot;

import org.jspecify.annotations.NullMarked;
