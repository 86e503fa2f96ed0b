/** Running other programs: starting, measuring and ending them. */
package mandelbrot.internal.process;
