/** The contract: what a pixel is, and how the file is laid out. */
package mandelbrot.internal.contract;
