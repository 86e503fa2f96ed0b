/** The contract: the plane's coordinates, the PBM format, and where the bytes go. */
@NullMarked
package mandelbrot.internal.image;

import org.jspecify.annotations.NullMarked;
