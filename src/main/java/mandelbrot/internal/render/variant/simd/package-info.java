/** The SIMD kernels: array loops, the Vector API, and machine code that Java assembles. */
package mandelbrot.internal.render.variant.simd;
