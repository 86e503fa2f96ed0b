/** Writing bytes to files, descriptors and streams, without losing what was there. */
@NullMarked
package mandelbrot.internal.output;

import org.jspecify.annotations.NullMarked;
