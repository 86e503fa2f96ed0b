package mandelbrot.internal.render;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;

/** A variant that is ready to draw a picture of one size. Each call computes it afresh. */
public interface Renderer extends AutoCloseable {
  /**
   * Writes the rows from top to bottom, without the header.
   *
   * @throws InterruptedIOException within a band, if the thread is interrupted, which it stays
   */
  void render(Sink raster) throws IOException;

  /** To be called between two rows or bands. {@link BandScheduler} makes its own check. */
  static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the render was interrupted");
    }
  }

  /** Writes the whole file, given the size that this renderer was opened for. */
  default void renderPbm(int size, Sink file) throws IOException {
    file.write(ByteBuffer.wrap(Pbm.header(size)));
    render(file);
  }

  /** Releases what the variant holds outside the Java heap. */
  @Override
  default void close() throws IOException {}
}
