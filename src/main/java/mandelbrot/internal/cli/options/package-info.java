/** The options that commands share, and how their words become values. */
@NullMarked
package mandelbrot.internal.cli.options;

import org.jspecify.annotations.NullMarked;
