/** The entry point, which turns a command line into a command, and its failures into exit codes. */
package mandelbrot.internal.cli;
