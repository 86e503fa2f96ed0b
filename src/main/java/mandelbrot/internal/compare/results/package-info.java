/** What a race found, and its statistics. */
@NullMarked
package mandelbrot.internal.compare.results;

import org.jspecify.annotations.NullMarked;
