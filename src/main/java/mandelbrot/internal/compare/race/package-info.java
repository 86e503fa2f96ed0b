/** Lining entries up, and timing them in interleaved rounds. */
package mandelbrot.internal.compare.race;
