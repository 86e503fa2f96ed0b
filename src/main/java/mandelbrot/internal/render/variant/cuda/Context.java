package mandelbrot.internal.render.variant.cuda;

import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A GPU's primary context, and the owner of all that is acquired in it. */
final class Context {
  private interface Release {
    void run() throws DriverException;
  }

  /** The addresses of equally large areas on the GPU and in pinned host memory. */
  record Buffers(long device, long host) {}

  final Driver driver;
  private final long handle;
  private final Deque<Release> held = new ArrayDeque<>();

  Context(Driver driver, int device) throws DriverException {
    this.driver = driver;
    long[] context = new long[1];
    check(driver, "cuDevicePrimaryCtxRetain", driver.cuDevicePrimaryCtxRetain(context, device));
    handle = context[0];
    hold("cuDevicePrimaryCtxRelease", () -> driver.cuDevicePrimaryCtxRelease(device));
  }

  /** Directs the calling thread's calls to this GPU. The driver keeps that choice per thread. */
  void bind() throws DriverException {
    check(driver, "cuCtxSetCurrent", driver.cuCtxSetCurrent(handle));
  }

  /** Compiles PTX, which ends in a 0 byte, and finds a function in it. */
  long loadFunction(byte[] ptx, String name) throws DriverException {
    long[] result = new long[1];
    check(driver, "cuModuleLoadData", driver.cuModuleLoadData(result, ptx));
    long module = result[0];
    hold("cuModuleUnload", () -> driver.cuModuleUnload(module));
    check(driver, "cuModuleGetFunction", driver.cuModuleGetFunction(result, module, name));
    return result[0];
  }

  /** Allocates both areas or neither. */
  Buffers allocate(long bytes) throws DriverException {
    long[] address = new long[1];
    check(driver, "cuMemAlloc", driver.cuMemAlloc(address, bytes));
    long onDevice = address[0];
    hold("cuMemFree", () -> driver.cuMemFree(onDevice));
    try {
      check(driver, "cuMemAllocHost", driver.cuMemAllocHost(address, bytes));
    } catch (DriverException e) {
      held.pop().run();
      throw e;
    }
    hold("cuMemFreeHost", () -> driver.cuMemFreeHost(address[0]));
    return new Buffers(onDevice, address[0]);
  }

  long createStream() throws DriverException {
    long[] stream = new long[1];
    check(driver, "cuStreamCreate", driver.cuStreamCreate(stream, Driver.STREAM_NON_BLOCKING));
    hold("cuStreamDestroy", () -> driver.cuStreamDestroy(stream[0]));
    // Work left by a render that failed must end before its memory goes.
    hold("cuStreamSynchronize", () -> driver.cuStreamSynchronize(stream[0]));
    return stream[0];
  }

  /** Releases everything, newest first, whatever fails on the way. Returns the first failure. */
  @Nullable DriverException releaseAll() {
    DriverException failure = null;
    held.push(this::bind);
    while (!held.isEmpty()) {
      try {
        held.pop().run();
      } catch (DriverException e) {
        failure = failure == null ? e : failure;
      }
    }
    return failure;
  }

  /** Notes the call that will release what was just acquired. */
  private void hold(String name, IntSupplier call) {
    held.push(() -> check(driver, name, call.getAsInt()));
  }
}
