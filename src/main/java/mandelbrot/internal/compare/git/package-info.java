/** The user's repository: its commits, and private copies of their trees to race. */
package mandelbrot.internal.compare.git;
