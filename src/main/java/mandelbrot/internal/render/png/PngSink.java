package mandelbrot.internal.render.png;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.CRC32;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.BandSink;
import org.jspecify.annotations.Nullable;

/**
 * Writes a raster as a 1-bit PNG. Unlike ImageIO it streams, so any size fits in memory. The file's
 * bytes do not depend on the number of threads.
 */
public final class PngSink implements BandSink, AutoCloseable {
  /** Is told how many more bytes of the raster are done. */
  public interface Progress {
    void add(long bytes);
  }

  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte[] WHITE_THEN_BLACK = {-1, -1, -1, 0, 0, 0};
  private static final byte BIT_DEPTH = 1;
  private static final byte PALETTE_COLOURS = 3;
  private static final int CHUNK_BYTES = 64 * 1024;

  /** Less of the raster than this is compressed sooner than another thread wakes up. */
  private static final int LEAST_SHARE_BYTES = 512 * 1024;

  private final int size;
  private final int rowBytes;
  private final int threads;
  private final Sink out;
  private final Progress progress;
  private final RunDeflater stream = new RunDeflater();

  private @Nullable ExecutorService helpers;
  private int rowsDone;

  /** Starts the file; the last row ends it. At most so many threads compress at once. */
  public PngSink(int size, int threads, Sink out, Progress progress) throws IOException {
    this.size = size;
    this.threads = threads;
    this.out = out;
    this.progress = progress;
    rowBytes = Pbm.rowBytes(size);
    stream.start();
    out.write(ByteBuffer.wrap(SIGNATURE));
    ByteBuffer header = ByteBuffer.allocate(13).putInt(size).putInt(size);
    chunk("IHDR", header.put(BIT_DEPTH).put(PALETTE_COLOURS).rewind());
    // With this palette a PBM row is a PNG row as it stands.
    chunk("PLTE", ByteBuffer.wrap(WHITE_THEN_BLACK));
  }

  @Override
  public Piece piece() {
    return new Rows();
  }

  @Override
  public Loan lend(ByteBuffer rows) {
    int count = rows.remaining() / rowBytes;
    if (count * rowBytes != rows.remaining()) {
      throw new IllegalArgumentException("a PNG takes whole rows");
    }
    int parts = Math.min(threads, rows.remaining() / LEAST_SHARE_BYTES);
    if (threads == 1 || parts == 0) {
      return new Rows().prepare(rows);
    }
    List<CompletableFuture<Rows>> tasks = new ArrayList<>();
    for (long part = 0; part < parts; part++) {
      int from = (int) (count * part / parts) * rowBytes;
      int to = (int) (count * (part + 1) / parts) * rowBytes;
      ByteBuffer share = rows.slice(rows.position() + from, to - from);
      tasks.add(CompletableFuture.supplyAsync(() -> new Rows().prepare(share), helpers()));
    }
    rows.position(rows.limit());
    return new Parts(tasks);
  }

  private ExecutorService helpers() {
    if (helpers == null) {
      helpers = Executors.newFixedThreadPool(threads);
    }
    return helpers;
  }

  /** Some rows, compressed and waiting for their turn. */
  private final class Rows implements Piece, Loan {
    private final RunDeflater deflater = new RunDeflater();
    private int rows;

    @Override
    public void prepare(byte[] band, int count) {
      deflater.addRows(band, rowBytes, count);
      rows += count;
    }

    /** Row by row, so that each is still in the cache when it is compressed. */
    Rows prepare(ByteBuffer band) {
      byte[] row = new byte[rowBytes];
      while (band.hasRemaining()) {
        band.get(row);
        prepare(row, 1);
      }
      return this;
    }

    @Override
    public void await() {
      // It was prepared before it was handed out.
    }

    @Override
    public void write() throws IOException {
      stream.take(deflater);
      progress.add((long) rows * rowBytes);
      rowsDone += rows;
      rows = 0;
      flush();
    }
  }

  /** The parts of some rows, in order. */
  private record Parts(List<CompletableFuture<Rows>> parts) implements Loan {
    @Override
    public void await() {
      for (CompletableFuture<Rows> part : parts) {
        part.exceptionally(failure -> null).join();
      }
    }

    @Override
    public void write() throws IOException {
      await();
      for (CompletableFuture<Rows> part : parts) {
        part.join().write();
      }
    }
  }

  private void flush() throws IOException {
    if (rowsDone == size) {
      stream.finish();
    }
    while (stream.bits.byteCount() > CHUNK_BYTES) {
      chunk("IDAT", stream.bits.remove(CHUNK_BYTES));
    }
    if (rowsDone == size) {
      chunk("IDAT", stream.bits.remove(stream.bits.byteCount()));
      chunk("IEND", ByteBuffer.allocate(0));
    }
  }

  private void chunk(String type, ByteBuffer data) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.remaining());
    chunk.putInt(data.remaining()).put(type.getBytes(US_ASCII)).put(data);
    CRC32 crc = new CRC32();
    crc.update(chunk.array(), 4, chunk.position() - 4);
    out.write(chunk.putInt((int) crc.getValue()).flip());
  }

  /** Ends its threads. */
  @Override
  public void close() {
    if (helpers != null) {
      helpers.shutdown();
    }
  }
}
