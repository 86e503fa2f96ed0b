/** What a diagnosis can say, and its words. */
package mandelbrot.internal.verify.diagnose.findings;
