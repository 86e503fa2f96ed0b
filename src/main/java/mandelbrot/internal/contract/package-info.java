/** The contract: what a pixel is, and how the file is laid out. */
@NullMarked
package mandelbrot.internal.contract;

import org.jspecify.annotations.NullMarked;
