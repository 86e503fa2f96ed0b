/** Takes in an output as it is written: hashes it, finds its header and keeps a copy. */
@NullMarked
package mandelbrot.internal.verify.capture;

import org.jspecify.annotations.NullMarked;
