/** Results as a table, JSON, CSV, Markdown or a chart, and against an earlier comparison. */
@NullMarked
package mandelbrot.internal.report;

import org.jspecify.annotations.NullMarked;
