/**
 * Says why one program is slow. {@code measure} runs and records it, {@code Advisor} weighs that
 * evidence, and {@code ExplanationText} lays it out.
 */
package mandelbrot.internal.explain;
