/** Faults in how a file holds its pixels: the encoding, the packing of bits and the length. */
@NullMarked
package mandelbrot.internal.verify.diagnose.bytes;

import org.jspecify.annotations.NullMarked;
