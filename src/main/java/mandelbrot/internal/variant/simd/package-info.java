/** The SIMD variants. Only {@code VectorTile} may import the incubator module. */
@NullMarked
package mandelbrot.internal.variant.simd;

import org.jspecify.annotations.NullMarked;
