package mandelbrot.internal.render.variant.cuda;

import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A GPU's primary context, and the owner of all that is acquired in it. */
final class Context {
  private enum Kind {
    CONTEXT,
    MODULE,
    DEVICE_MEMORY,
    HOST_MEMORY,
    STREAM
  }

  private record Held(Kind kind, long handle) {}

  /** The addresses of equally large areas on the GPU and in pinned host memory. */
  record Buffers(long device, long host) {}

  final Driver driver;
  private final int device;
  private final long handle;
  private final Deque<Held> held = new ArrayDeque<>();

  Context(Driver driver, int device) throws DriverException {
    this.driver = driver;
    this.device = device;
    long[] context = new long[1];
    check(driver, "cuDevicePrimaryCtxRetain", driver.cuDevicePrimaryCtxRetain(context, device));
    handle = hold(Kind.CONTEXT, context[0]);
  }

  /** Directs the calling thread's calls to this GPU. The driver keeps that choice per thread. */
  void bind() throws DriverException {
    check(driver, "cuCtxSetCurrent", driver.cuCtxSetCurrent(handle));
  }

  /** Compiles PTX, which ends in a 0 byte, and finds a function in it. */
  long loadFunction(byte[] ptx, String name) throws DriverException {
    long[] result = new long[1];
    check(driver, "cuModuleLoadData", driver.cuModuleLoadData(result, ptx));
    long module = hold(Kind.MODULE, result[0]);
    check(driver, "cuModuleGetFunction", driver.cuModuleGetFunction(result, module, name));
    return result[0];
  }

  /** Allocates both areas or neither. */
  Buffers allocate(long bytes) throws DriverException {
    long[] address = new long[1];
    check(driver, "cuMemAlloc", driver.cuMemAlloc(address, bytes));
    long onDevice = hold(Kind.DEVICE_MEMORY, address[0]);
    try {
      check(driver, "cuMemAllocHost", driver.cuMemAllocHost(address, bytes));
    } catch (DriverException e) {
      release(held.pop());
      throw e;
    }
    return new Buffers(onDevice, hold(Kind.HOST_MEMORY, address[0]));
  }

  long createStream() throws DriverException {
    long[] stream = new long[1];
    check(driver, "cuStreamCreate", driver.cuStreamCreate(stream, Driver.STREAM_NON_BLOCKING));
    return hold(Kind.STREAM, stream[0]);
  }

  /** Releases everything, newest first, whatever fails on the way. Returns the first failure. */
  @Nullable DriverException releaseAll() {
    DriverException failure = null;
    try {
      bind();
    } catch (DriverException e) {
      failure = e;
    }
    while (!held.isEmpty()) {
      try {
        release(held.pop());
      } catch (DriverException e) {
        failure = failure == null ? e : failure;
      }
    }
    return failure;
  }

  private long hold(Kind kind, long resource) {
    held.push(new Held(kind, resource));
    return resource;
  }

  private void release(Held resource) throws DriverException {
    long it = resource.handle();
    switch (resource.kind()) {
      case CONTEXT ->
          check(driver, "cuDevicePrimaryCtxRelease", driver.cuDevicePrimaryCtxRelease(device));
      case MODULE -> check(driver, "cuModuleUnload", driver.cuModuleUnload(it));
      case DEVICE_MEMORY -> check(driver, "cuMemFree", driver.cuMemFree(it));
      case HOST_MEMORY -> check(driver, "cuMemFreeHost", driver.cuMemFreeHost(it));
      case STREAM -> {
        // Work left by a render that failed must end before its memory goes.
        int waited = driver.cuStreamSynchronize(it);
        check(driver, "cuStreamDestroy", driver.cuStreamDestroy(it));
        check(driver, "cuStreamSynchronize", waited);
      }
    }
  }
}
