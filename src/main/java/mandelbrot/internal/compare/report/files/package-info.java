/** Writing reports to files, and reading results back. */
@NullMarked
package mandelbrot.internal.compare.report.files;

import org.jspecify.annotations.NullMarked;
