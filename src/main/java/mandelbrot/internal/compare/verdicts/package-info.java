/** What follows from races: ranks, ratios, changes since a baseline, the gate, and progress. */
package mandelbrot.internal.compare.verdicts;
