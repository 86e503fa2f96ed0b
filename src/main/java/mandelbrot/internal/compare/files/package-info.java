/** Saves results in each format, and reads them back. */
@NullMarked
package mandelbrot.internal.compare.files;

import org.jspecify.annotations.NullMarked;
