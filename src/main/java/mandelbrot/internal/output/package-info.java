/** Writing bytes to files, descriptors and streams, without losing what was there. */
package mandelbrot.internal.output;
