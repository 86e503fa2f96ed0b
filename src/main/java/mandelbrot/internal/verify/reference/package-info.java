/** Renders the right picture, for outputs to be compared with. */
@NullMarked
package mandelbrot.internal.verify.reference;

import org.jspecify.annotations.NullMarked;
