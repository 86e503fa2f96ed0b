/** Running other programs: starting, measuring and ending them. */
@NullMarked
package mandelbrot.internal.process;

import org.jspecify.annotations.NullMarked;
