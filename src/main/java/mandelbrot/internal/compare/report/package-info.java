/** What a report says, in whatever format. */
@NullMarked
package mandelbrot.internal.compare.report;

import org.jspecify.annotations.NullMarked;
