package mandelbrot.internal.render.variant.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import com.sun.jna.Native;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.render.UnavailableException;

/**
 * A driver library that has started, and what it tells about its GPUs without a context.
 *
 * @param version the newest CUDA that it supports, as 1000 * major + 10 * minor
 */
record Installation(Driver driver, String path, int version) {
  /** Six operations in a step, and 23.4 steps for the average pixel. */
  private static final double OPERATIONS_PER_PIXEL = 6 * 23.4;

  /** A GPU's handle, and its number, name and memory in words. */
  record Gpu(int handle, String label) {}

  static Installation start(Driver driver, String path) throws DriverException {
    int[] version = new int[1];
    check(driver, "cuInit", driver.cuInit(0));
    check(driver, "cuDriverGetVersion", driver.cuDriverGetVersion(version));
    return new Installation(driver, path, version[0]);
  }

  String label() {
    return path + " (CUDA " + version / 1000 + "." + version % 1000 / 10 + ")";
  }

  List<String> gpuLabels() throws DriverException {
    List<String> labels = new ArrayList<>();
    for (int number = 0, count = count(); number < count; number++) {
      labels.add(query(number).label());
    }
    return labels;
  }

  /** The GPU with that number, or a list of those that exist. */
  Gpu gpu(int number) throws UnavailableException {
    try {
      if (number >= 0 && number < count()) {
        return query(number);
      }
      List<String> labels = gpuLabels();
      String shown = labels.isEmpty() ? "none" : String.join(" and ", labels);
      throw new UnavailableException(
          "there is no GPU " + number + "; the driver shows " + shown,
          "Give --device a number that exists, counting only what CUDA_VISIBLE_DEVICES leaves");
    } catch (DriverException e) {
      throw e.whileOpening(label());
    }
  }

  /** What the GPU's double-precision units can do at full clock, which the kernel comes near. */
  double pixelsPerSecond(Gpu gpu) throws DriverException {
    int major = attribute(gpu, Driver.CAPABILITY_MAJOR);
    int minor = attribute(gpu, Driver.CAPABILITY_MINOR);
    // No attribute tells the single-precision lanes of a multiprocessor.
    double lanes = major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
    double doubleLanes = lanes / Math.max(1, attribute(gpu, Driver.SINGLE_TO_DOUBLE_RATIO));
    double hertz = 1000.0 * attribute(gpu, Driver.CLOCK_KILOHERTZ);
    return attribute(gpu, Driver.MULTIPROCESSORS) * doubleLanes * hertz / OPERATIONS_PER_PIXEL;
  }

  private int count() throws DriverException {
    int[] count = new int[1];
    check(driver, "cuDeviceGetCount", driver.cuDeviceGetCount(count));
    return count[0];
  }

  private Gpu query(int number) throws DriverException {
    int[] handle = new int[1];
    check(driver, "cuDeviceGet", driver.cuDeviceGet(handle, number));
    byte[] name = new byte[256];
    check(driver, "cuDeviceGetName", driver.cuDeviceGetName(name, name.length, handle[0]));
    long[] bytes = new long[1];
    check(driver, "cuDeviceTotalMem", driver.cuDeviceTotalMem(bytes, handle[0]));
    String details = Native.toString(name, UTF_8.name()) + ", " + (bytes[0] >> 20) + " MiB";
    return new Gpu(handle[0], "GPU " + number + " (" + details + ")");
  }

  private int attribute(Gpu gpu, int attribute) throws DriverException {
    int[] value = new int[1];
    check(
        driver,
        "cuDeviceGetAttribute",
        driver.cuDeviceGetAttribute(value, attribute, gpu.handle()));
    return value[0];
  }
}
