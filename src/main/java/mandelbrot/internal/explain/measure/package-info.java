/** Runs a program, with and without the flight recorder, and turns what it did into evidence. */
package mandelbrot.internal.explain.measure;
