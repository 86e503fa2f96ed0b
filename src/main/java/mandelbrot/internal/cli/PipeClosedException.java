package mandelbrot.internal.cli;

import java.io.IOException;

/**
 * The reader of standard output has gone, as {@code head} does. That is no reason for a message.
 */
final class PipeClosedException extends IOException {}
