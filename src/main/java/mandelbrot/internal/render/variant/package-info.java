/** The registry of variants, and the scalar ones. */
@NullMarked
package mandelbrot.internal.render.variant;

import org.jspecify.annotations.NullMarked;
