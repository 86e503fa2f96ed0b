package mandelbrot.internal.render.variant.cuda;

/** Turns a library's path, or a bare name for the system to look up, into a driver. */
interface Loader {
  /** A driver, and the file that it really came from. */
  record Loaded(Driver driver, String path) {}

  /** Throws a {@link LinkageError} if there is no such library or it lacks a function. */
  Loaded load(String library);
}
