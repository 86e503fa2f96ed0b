/** What was measured: entries and their runs, races with their conditions, and histories. */
package mandelbrot.internal.compare.results;
