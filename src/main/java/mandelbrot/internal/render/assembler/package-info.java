/** Making and loading machine code while Java runs. Nothing here knows of Mandelbrot. */
@NullMarked
package mandelbrot.internal.render.assembler;

import org.jspecify.annotations.NullMarked;
