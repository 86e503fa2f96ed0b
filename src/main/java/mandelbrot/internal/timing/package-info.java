/** Measuring verified programs, and the statistics of their times. */
@NullMarked
package mandelbrot.internal.timing;

import org.jspecify.annotations.NullMarked;
