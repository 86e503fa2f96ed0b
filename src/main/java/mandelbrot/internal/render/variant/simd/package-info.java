/** The SIMD variants. */
@NullMarked
package mandelbrot.internal.render.variant.simd;

import org.jspecify.annotations.NullMarked;
