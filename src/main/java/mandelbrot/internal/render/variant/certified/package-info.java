/** The {@code certified} variant. The proof is in docs/certified.md. */
@NullMarked
package mandelbrot.internal.render.variant.certified;

import org.jspecify.annotations.NullMarked;
