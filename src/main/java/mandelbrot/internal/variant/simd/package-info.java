/** The SIMD variants. */
@NullMarked
package mandelbrot.internal.variant.simd;

import org.jspecify.annotations.NullMarked;
