/** The registry of variants, and the scalar ones. */
@NullMarked
package mandelbrot.internal.variant;

import org.jspecify.annotations.NullMarked;
