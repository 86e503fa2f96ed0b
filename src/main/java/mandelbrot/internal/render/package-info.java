/** What all variants share: their interface, their settings, and the scheduling of rows. */
package mandelbrot.internal.render;
