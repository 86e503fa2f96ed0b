/** Text that comes from outside and is shown to people. */
@NullMarked
package mandelbrot.internal.text;

import org.jspecify.annotations.NullMarked;
