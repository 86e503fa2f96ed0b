/** Compares the pixels with the right picture, and looks for the mistake that reproduces them. */
@NullMarked
package mandelbrot.internal.verify.diagnose.pixels;

import org.jspecify.annotations.NullMarked;
