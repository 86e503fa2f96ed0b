/** The {@code cuda} variant's host side. The kernel is src/main/cuda/mandelbrot.cu. */
package mandelbrot.internal.render.variant.cuda;
