/** Which variant is fastest on this machine: by a built-in rule, or by measurement. */
@NullMarked
package mandelbrot.internal.plan;

import org.jspecify.annotations.NullMarked;
