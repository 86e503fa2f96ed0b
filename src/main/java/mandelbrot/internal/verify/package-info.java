/** Digests, and why an output differs. */
@NullMarked
package mandelbrot.internal.verify;

import org.jspecify.annotations.NullMarked;
