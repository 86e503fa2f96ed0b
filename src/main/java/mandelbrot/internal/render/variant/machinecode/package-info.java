/**
 * The variant {@code machine-code}: a kernel that Java assembles, so that nothing waits for the
 * JIT.
 */
@NullMarked
package mandelbrot.internal.render.variant.machinecode;

import org.jspecify.annotations.NullMarked;
