/** Lining entries up, and timing them in interleaved rounds. */
@NullMarked
package mandelbrot.internal.compare.race;

import org.jspecify.annotations.NullMarked;
