/** What this computer and this build of the suite are. */
@NullMarked
package mandelbrot.internal.machine;

import org.jspecify.annotations.NullMarked;
