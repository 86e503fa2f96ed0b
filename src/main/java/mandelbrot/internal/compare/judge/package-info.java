/** Ranks and ratios, and changes since a baseline. */
@NullMarked
package mandelbrot.internal.compare.judge;

import org.jspecify.annotations.NullMarked;
