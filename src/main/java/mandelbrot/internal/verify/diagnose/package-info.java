/** Explains why an output that failed its digest is wrong. It never changes the verdict. */
package mandelbrot.internal.verify.diagnose;
