/** The stopwatch: lining entries up, and running them in rounds. */
@NullMarked
package mandelbrot.internal.compare.race;

import org.jspecify.annotations.NullMarked;
