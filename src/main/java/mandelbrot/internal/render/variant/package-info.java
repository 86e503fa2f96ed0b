/** The registry of variants, and the scalar ones. */
package mandelbrot.internal.render.variant;
