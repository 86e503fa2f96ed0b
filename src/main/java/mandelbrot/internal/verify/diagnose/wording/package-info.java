/** The findings of a diagnosis, and the phrases that they share. */
@NullMarked
package mandelbrot.internal.verify.diagnose.wording;

import org.jspecify.annotations.NullMarked;
