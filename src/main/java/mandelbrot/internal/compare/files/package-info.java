/** Saves results in each format, and reads them back. */
package mandelbrot.internal.compare.files;
