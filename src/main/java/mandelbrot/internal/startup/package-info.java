/** The launcher's start-up cache: making it, and removing those that can no longer serve. */
package mandelbrot.internal.startup;
