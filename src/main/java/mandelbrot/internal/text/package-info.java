/** Text that comes from outside and is shown to people. */
package mandelbrot.internal.text;
