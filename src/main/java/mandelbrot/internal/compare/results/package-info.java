/** What a race has found, and its ranks, ratios and changes since a baseline. */
package mandelbrot.internal.compare.results;
