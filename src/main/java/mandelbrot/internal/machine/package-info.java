/** What this computer and this build of the suite are. */
package mandelbrot.internal.machine;
