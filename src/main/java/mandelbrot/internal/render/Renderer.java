package mandelbrot.internal.render;

import java.io.IOException;
import java.nio.ByteBuffer;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;

/** A variant that is ready to draw a picture of one size. Each call computes it afresh. */
public interface Renderer extends AutoCloseable {
  /** Writes the rows from top to bottom, without the header. */
  void render(Sink raster) throws IOException;

  /** Writes the whole file, given the size that this renderer was opened for. */
  default void renderPbm(int size, Sink file) throws IOException {
    file.write(ByteBuffer.wrap(Pbm.header(size)));
    render(file);
  }

  /** Releases what the variant holds outside the Java heap. */
  @Override
  default void close() throws IOException {}
}
