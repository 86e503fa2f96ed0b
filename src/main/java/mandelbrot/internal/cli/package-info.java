/** The entry point, which turns a command line into a command, and its failures into exit codes. */
@NullMarked
package mandelbrot.internal.cli;

import org.jspecify.annotations.NullMarked;
