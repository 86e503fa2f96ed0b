/** Making and loading machine code while Java runs. Nothing here knows of Mandelbrot. */
package mandelbrot.internal.render.assembler;
