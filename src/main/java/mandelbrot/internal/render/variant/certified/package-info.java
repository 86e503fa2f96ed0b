/** The {@code certified} variant. The proof is in docs/certified.md. */
package mandelbrot.internal.render.variant.certified;
