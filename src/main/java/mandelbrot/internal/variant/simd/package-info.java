/** The {@code vector} variant. Only {@code VectorKernel} may import the incubator module. */
@NullMarked
package mandelbrot.internal.variant.simd;

import org.jspecify.annotations.NullMarked;
