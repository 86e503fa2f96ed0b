/** Arguments, help, exit codes and the terminal; a class for each command. */
@NullMarked
package mandelbrot.internal.cli;

import org.jspecify.annotations.NullMarked;
