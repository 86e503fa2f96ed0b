/** Explains why an output that failed its digest is wrong. It never changes the verdict. */
@NullMarked
package mandelbrot.internal.verify.diagnose;

import org.jspecify.annotations.NullMarked;
