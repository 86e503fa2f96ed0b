/** The programs that can be entered: variants, Java programs and commands. */
package mandelbrot.internal.compare.programs;
