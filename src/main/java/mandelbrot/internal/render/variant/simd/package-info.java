/** The SIMD kernels: array loops, the Vector API, and machine code that Java assembles. */
@NullMarked
package mandelbrot.internal.render.variant.simd;

import org.jspecify.annotations.NullMarked;
