/** The options that commands share, and how their words become values. */
package mandelbrot.internal.cli.options;
