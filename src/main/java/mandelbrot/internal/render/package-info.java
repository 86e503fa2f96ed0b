/** What all variants share: their interface, their settings, and the scheduling of rows. */
@NullMarked
package mandelbrot.internal.render;

import org.jspecify.annotations.NullMarked;
