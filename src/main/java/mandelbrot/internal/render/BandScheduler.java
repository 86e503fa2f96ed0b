package mandelbrot.internal.render;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;
import org.jspecify.annotations.Nullable;

/**
 * Paints bands on several threads and writes them in order, in bounded memory.
 *
 * <p>Threads take bands from the top down, each into a buffer from a fixed pool. A buffer returns
 * to the pool only once it is written, so a slow reader stops the painting instead of piling it up.
 * The calling thread does all the writing, and paints when there is nothing to write: one thread
 * per core, with none that only waits. What a {@link BandSink} can do in any order, such as
 * compressing, is done by the thread that painted the band, while that is still in its cache.
 */
public final class BandScheduler {
  /** The most memory that all buffers together may take. */
  private static final int BUFFER_BUDGET =
      (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 4);

  /** Lets the others run on while one thread is slow with the band that is due next. */
  private static final int BUFFERS_PER_THREAD = 8;

  private static final class Band {
    final byte[] bytes;
    final BandSink.@Nullable Piece piece;
    int first;
    int end;
    boolean painted;

    Band(int length, Sink raster) {
      bytes = new byte[length];
      piece = raster instanceof BandSink sink ? sink.piece() : null;
    }
  }

  private final int size;
  private final Bands bands;
  private final Sink raster;
  private final int bandBytes;
  private final int buffers;

  // All guarded by this.
  private final ArrayDeque<Band> taken = new ArrayDeque<>();
  private final ArrayDeque<Band> free = new ArrayDeque<>();
  private int nextRow;
  private boolean stopped;
  private @Nullable Throwable failure;

  private BandScheduler(int size, int threads, Bands bands, Sink raster) {
    this.raster = raster;
    this.size = size;
    this.bands = bands;
    bandBytes = bands.maxRows() * Pbm.rowBytes(size);
    buffers = Math.max(2, Math.min(BUFFERS_PER_THREAD * threads, BUFFER_BUDGET / bandBytes));
  }

  /** The wanted height of a band, halved until each thread can have two buffers to keep it busy. */
  public static int affordableRows(int size, int threads, int wanted, int least) {
    int rows = wanted;
    while (rows > least && 2L * threads * rows * Pbm.rowBytes(size) > BUFFER_BUDGET) {
      rows /= 2;
    }
    return rows;
  }

  /** Returns when all rows are written. On any failure, stops every thread and then throws. */
  public static void render(int size, int threads, Bands bands, Sink raster) throws IOException {
    BandScheduler scheduler = new BandScheduler(size, threads, bands, raster);
    int bandCount = (size + bands.maxRows() - 1) / bands.maxRows();
    try {
      scheduler.run(Math.min(Math.min(threads, bandCount), scheduler.buffers) - 1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the render was interrupted");
    } catch (OutOfMemoryError e) {
      throw new RenderException(e);
    }
  }

  private void run(int helperCount) throws IOException, InterruptedException {
    List<Thread> helpers = new ArrayList<>();
    try {
      for (int i = 0; i < helperCount; i++) {
        Thread helper = new Helper();
        helper.start();
        helpers.add(helper);
      }
      Bands.Painter painter = bands.painter();
      for (Band band = nextForWriter(); band != null; band = nextForWriter()) {
        if (Thread.interrupted()) {
          // With the flag cleared, the helpers can be waited for.
          throw new InterruptedException();
        } else if (band.painted) {
          write(band);
          recycle();
        } else {
          paint(painter, band);
        }
      }
    } finally {
      stop(null);
      for (Thread helper : helpers) {
        helper.join();
      }
    }
    rethrowFailure();
  }

  private final class Helper extends Thread {
    Helper() {
      super("mandelbrot-painter");
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        Bands.Painter painter = bands.painter();
        for (Band band = nextForHelper(); band != null; band = nextForHelper()) {
          paint(painter, band);
        }
      } catch (InterruptedException | RuntimeException | Error e) {
        BandScheduler.this.stop(e);
      }
    }
  }

  private void write(Band band) throws IOException {
    if (band.piece != null) {
      band.piece.write();
    } else {
      raster.write(ByteBuffer.wrap(band.bytes, 0, (band.end - band.first) * Pbm.rowBytes(size)));
    }
  }

  private void paint(Bands.Painter painter, Band band) {
    try {
      painter.paint(band.first, band.end, band.bytes);
      if (band.piece != null) {
        band.piece.prepare(band.bytes, band.end - band.first);
      }
    } catch (RuntimeException e) {
      stop(e);
      return;
    }
    synchronized (this) {
      band.painted = true;
      notifyAll();
    }
  }

  /** The band that is due, if it is painted; else one to paint; null at the end. */
  private synchronized @Nullable Band nextForWriter() throws InterruptedException {
    while (!stopped && (nextRow < size || !taken.isEmpty())) {
      Band due = taken.peekFirst();
      if (due != null && due.painted) {
        return due;
      }
      if (nextRow < size && taken.size() < buffers) {
        return take();
      }
      wait();
    }
    return null;
  }

  private synchronized @Nullable Band nextForHelper() throws InterruptedException {
    while (!stopped && nextRow < size) {
      if (taken.size() < buffers) {
        return take();
      }
      wait();
    }
    return null;
  }

  private synchronized Band take() {
    // The buffer freed last is the likeliest to be in the cache.
    Band band = free.isEmpty() ? new Band(bandBytes, raster) : free.pop();
    band.first = nextRow;
    band.end = Math.min(size, bands.end(nextRow));
    band.painted = false;
    nextRow = band.end;
    taken.addLast(band);
    return band;
  }

  private synchronized void recycle() {
    free.push(taken.removeFirst());
    notifyAll();
  }

  private synchronized void stop(@Nullable Throwable cause) {
    stopped = true;
    if (failure == null) {
      failure = cause;
    }
    notifyAll();
  }

  private synchronized void rethrowFailure() throws RenderException {
    if (failure instanceof OutOfMemoryError e) {
      throw e;
    } else if (failure != null) {
      throw new RenderException("a worker failed: " + failure, failure);
    }
  }
}
