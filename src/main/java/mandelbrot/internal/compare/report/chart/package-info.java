/** The charts of a report, as SVG that stretches to any width. */
package mandelbrot.internal.compare.report.chart;
