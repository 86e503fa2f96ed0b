/** The launcher's start-up cache: making it, and removing those that can no longer serve. */
@NullMarked
package mandelbrot.internal.startup;

import org.jspecify.annotations.NullMarked;
