/** A class for each command. */
@NullMarked
package mandelbrot.internal.cli.commands;

import org.jspecify.annotations.NullMarked;
