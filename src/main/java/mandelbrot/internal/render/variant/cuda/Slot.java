package mandelbrot.internal.render.variant.cuda;

import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.Objects;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.RenderException;
import org.jspecify.annotations.Nullable;

/** A stream and its buffers, which take one band at a time through compute, fetch and collect. */
final class Slot {
  private final Driver driver;
  private final Layout layout;
  private final long stream;
  private final long device;
  private final long host;
  private final ByteBuffer pinned;
  private int firstRow;
  private int rows;
  private boolean busy;
  private @Nullable SpotCheck samples;

  /** Takes the part of the buffers that belongs to slot number {@code index}. */
  Slot(Context context, Layout layout, Context.Buffers buffers, int index) throws DriverException {
    this.layout = layout;
    driver = context.driver;
    stream = context.createStream();
    device = buffers.device() + (long) index * layout.bandBytes();
    host = buffers.host() + (long) index * layout.bandBytes();
    pinned = new Pointer(host).getByteBuffer(0, layout.bandBytes());
  }

  /** Queues the kernel. */
  void compute(GpuFunction kernel, int band) throws DriverException {
    if (busy) {
      // A render that failed has left a band here, whose copy may still be arriving.
      await();
    }
    firstRow = band * layout.bandRows();
    rows = Math.min(layout.bandRows(), layout.size() - firstRow);
    busy = true;
    kernel.launch(stream, device, layout.size(), firstRow, rows);
  }

  /** Works out the samples while the GPU computes, and queues the copy to the host. */
  void fetch() throws DriverException {
    samples = new SpotCheck(layout.size(), firstRow, rows);
    samples.poison(pinned);
    check(driver, "cuMemcpyDtoHAsync", driver.cuMemcpyDtoHAsync(host, device, bytes(), stream));
  }

  /** Waits for the band and checks it. The bytes last until the next {@link #fetch}. */
  ByteBuffer collect(String gpu) throws DriverException, RenderException {
    await();
    Objects.requireNonNull(samples).verify(pinned, gpu);
    return pinned.slice(0, bytes());
  }

  private void await() throws DriverException {
    check(driver, "cuStreamSynchronize", driver.cuStreamSynchronize(stream));
    busy = false;
  }

  private int bytes() {
    return rows * Pbm.rowBytes(layout.size());
  }
}
