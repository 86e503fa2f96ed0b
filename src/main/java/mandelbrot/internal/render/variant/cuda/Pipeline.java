package mandelbrot.internal.render.variant.cuda;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.BandSink;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;

/**
 * Keeps the GPU, the bus and the output busy at once: while one band is written, later ones are
 * being copied and computed, each in a {@link Slot}. The slots are used in turn, so memory does not
 * grow with the picture.
 */
final class Pipeline implements Renderer {
  private final Context context;
  private final String gpu;
  private final Log log;
  private final GpuFunction kernel;
  private final Layout layout;
  private final Slot[] slots;
  private boolean closed;

  Pipeline(Context context, String gpu, int size, Settings settings)
      throws DriverException, IOException {
    this.context = context;
    this.gpu = gpu;
    log = settings.log();
    context.bind();
    log.stage("opened " + gpu);
    kernel = new GpuFunction(context);
    log.stage("loaded the kernel");

    Layout wanted = Layout.within(size, settings.gpuMemory());
    Context.Buffers buffers = null;
    while (buffers == null) {
      try {
        buffers = context.allocate(wanted.bytes());
      } catch (DriverException e) {
        if (e.code != DriverException.OUT_OF_MEMORY || wanted.bytes() == Pbm.rowBytes(size)) {
          throw e;
        }
        log.stage(wanted.bytes() + " bytes were refused, so the bands shrink");
        wanted = Layout.within(size, wanted.bytes() / 2);
      }
    }
    layout = wanted;
    slots = new Slot[layout.slots()];
    for (int index = 0; index < slots.length; index++) {
      slots[index] = new Slot(context, layout, buffers, index);
    }
    log.stage(
        ("allocated " + layout.bytes() + " bytes on the GPU and as many on the host")
            + (" (streams: " + slots.length + ", rows in a band: " + layout.bandRows() + ")"));
  }

  @Override
  public synchronized void render(Sink raster) throws IOException {
    if (closed) {
      throw new IllegalStateException("the renderer is closed");
    }
    // A sink that works on its own threads holds half of the slots, and the GPU fills the others.
    int held = raster instanceof BandSink ? slots.length / 2 : 0;
    ArrayDeque<BandSink.Loan> loans = new ArrayDeque<>();
    try {
      context.bind();
      // All kernels first, so that the GPU does not wait while the first samples are worked out.
      for (int band = 0; band < slots.length; band++) {
        slots[band].compute(kernel, band);
      }
      for (Slot slot : slots) {
        slot.fetch();
      }
      for (int band = 0; band < layout.bands(); band++) {
        Renderer.stopIfInterrupted();
        ByteBuffer rows = slots[band % slots.length].collect(gpu);
        if (raster instanceof BandSink sink) {
          loans.add(sink.lend(rows));
        } else {
          raster.write(rows);
        }
        if (loans.size() > held) {
          loans.remove().write();
        }
        // The sink may have used another GPU, or moved a virtual thread to another carrier.
        context.bind();
        int next = band - held + slots.length;
        if (band >= held && next < layout.bands()) {
          slots[next % slots.length].compute(kernel, next);
          slots[next % slots.length].fetch();
        }
      }
      while (!loans.isEmpty()) {
        loans.remove().write();
      }
    } catch (DriverException e) {
      throw e.whileRendering(gpu);
    } finally {
      // Closing frees the slots' memory.
      for (BandSink.Loan loan : loans) {
        loan.await();
      }
    }
    log.stage("computed, checked and wrote every band (" + layout.bands() + ")");
  }

  @Override
  public synchronized void close() throws RenderException {
    if (closed) {
      return;
    }
    closed = true;
    DriverException failure = context.releaseAll();
    if (failure != null) {
      throw failure.whileRendering(gpu);
    }
    log.stage("released the GPU");
  }
}
