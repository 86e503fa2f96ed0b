/** What a report says, in whatever format. */
package mandelbrot.internal.compare.report;
