/** Takes in an output as it is written: keeps a copy, hashes it, and finds and quotes its parts. */
@NullMarked
package mandelbrot.internal.verify.capture;

import org.jspecify.annotations.NullMarked;
