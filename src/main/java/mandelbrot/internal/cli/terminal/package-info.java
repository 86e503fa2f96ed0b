/** The standard streams, the progress bar and the exit codes. */
@NullMarked
package mandelbrot.internal.cli.terminal;

import org.jspecify.annotations.NullMarked;
