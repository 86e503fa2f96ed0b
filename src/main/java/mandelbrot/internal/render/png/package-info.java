/** Writes a raster as a PNG, compressed on all the threads that draw it. */
package mandelbrot.internal.render.png;
