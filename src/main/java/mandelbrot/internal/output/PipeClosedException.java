package mandelbrot.internal.output;

import java.io.IOException;

/** The reader of a pipe has gone, as {@code head} does. That is no reason for a message. */
public final class PipeClosedException extends IOException {}
