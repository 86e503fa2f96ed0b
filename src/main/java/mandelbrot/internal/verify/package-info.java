/** Decides by its MD5 digest whether an output is right. */
package mandelbrot.internal.verify;
