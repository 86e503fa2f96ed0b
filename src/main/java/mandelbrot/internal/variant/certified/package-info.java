/** The {@code certified} variant. The proof is in docs/certified.md. */
@NullMarked
package mandelbrot.internal.variant.certified;

import org.jspecify.annotations.NullMarked;
