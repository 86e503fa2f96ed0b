/** The {@code cuda} variant's host side. The kernel is src/main/cuda/mandelbrot.cu. */
@NullMarked
package mandelbrot.internal.render.variant.cuda;

import org.jspecify.annotations.NullMarked;
