/** What a race has found, and its ranks, ratios and changes since a baseline. */
@NullMarked
package mandelbrot.internal.compare.results;

import org.jspecify.annotations.NullMarked;
