/** Reports for a terminal. */
@NullMarked
package mandelbrot.internal.compare.report.terminal;

import org.jspecify.annotations.NullMarked;
