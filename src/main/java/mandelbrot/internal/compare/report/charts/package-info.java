/** Reports as SVG. */
@NullMarked
package mandelbrot.internal.compare.report.charts;

import org.jspecify.annotations.NullMarked;
