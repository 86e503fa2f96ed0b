/** An output as it arrived, and how its header and rows can be read. */
package mandelbrot.internal.verify.diagnose.bytes;
