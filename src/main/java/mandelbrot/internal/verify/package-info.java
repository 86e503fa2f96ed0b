/** Decides by its MD5 digest whether an output is right. */
@NullMarked
package mandelbrot.internal.verify;

import org.jspecify.annotations.NullMarked;
