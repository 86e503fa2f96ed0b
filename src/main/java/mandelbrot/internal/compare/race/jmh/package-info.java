/** Warm times, measured by JMH. */
@NullMarked
package mandelbrot.internal.compare.race.jmh;

import org.jspecify.annotations.NullMarked;
