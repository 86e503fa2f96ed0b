/** What a person at a terminal sees while a command runs: progress, colours and the preview. */
package mandelbrot.internal.cli.console;
