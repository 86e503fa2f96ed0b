package mandelbrot.internal.render;

import java.io.IOException;
import java.nio.ByteBuffer;
import mandelbrot.internal.output.Sink;

/** A sink with work to do on each band, which the threads that paint can do side by side. */
public interface BandSink extends Sink {
  /** Takes one band after another. */
  interface Piece {
    /** Works on so many whole rows from the start of the array, on any thread. */
    void prepare(byte[] band, int rows);

    /** Hands the outcome to the sink. Bands come in order, from the thread that renders. */
    void write() throws IOException;
  }

  /** Called for each band that can be under way at once. */
  Piece piece();

  /** Rows that the sink is working on. */
  interface Loan {
    /** Returns when the sink no longer reads them. It never fails. */
    void await();

    /** The same, and hands the outcome to the sink. Loans come in order. */
    void write() throws IOException;
  }

  /**
   * For a variant without threads of its own, such as the GPU's: starts on whole rows with the
   * sink's threads. The rows must stay as they are until the loan is over.
   */
  Loan lend(ByteBuffer rows);

  @Override
  default void write(ByteBuffer rows) throws IOException {
    lend(rows).write();
  }
}
