package mandelbrot.internal.render.variant.cuda;

import com.sun.jna.Pointer;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.UnavailableException;

/** A driver call that failed: which one, with what code, and what a user can do about it. */
final class DriverException extends Exception {
  static final int OUT_OF_MEMORY = 2;
  static final int STUB_LIBRARY = 34;
  static final int DEVICE_BUSY = 46;
  static final int NO_DEVICE = 100;
  static final int NO_BINARY = 209;
  static final int INVALID_PTX = 218;
  static final int NO_COMPILER = 221;
  static final int PTX_TOO_NEW = 222;
  static final int DRIVER_MISMATCH = 803;
  static final int COMPATIBILITY_REFUSED = 804;

  final int code;

  private DriverException(String message, int code) {
    super(message);
    this.code = code;
  }

  /** Every result of the driver passes through here. */
  static void check(Driver driver, String call, int code) throws DriverException {
    if (code != 0) {
      long[] name = new long[1];
      // A stub cannot even name its errors.
      boolean named = driver.cuGetErrorName(code, name) == 0 && name[0] != 0;
      String error = "error " + code + (named ? ", " + new Pointer(name[0]).getString(0) : "");
      throw new DriverException(call + " failed (" + error + ")", code);
    }
  }

  /** For a failure before anything is drawn. */
  UnavailableException whileOpening(String subject) {
    UnavailableException e = new UnavailableException(subject + ": " + getMessage(), remedy());
    e.initCause(this);
    return e;
  }

  /** For a failure once drawing has begun. */
  RenderException whileRendering(String subject) {
    return new RenderException(subject + ": " + getMessage() + ". " + remedy() + ".", this);
  }

  String remedy() {
    return switch (code) {
      case OUT_OF_MEMORY, DEVICE_BUSY ->
          "The GPU has too little free memory, or is in exclusive use. See with nvidia-smi what is"
              + " using it, or choose another with --device";
      case STUB_LIBRARY ->
          "That is a stub, good only for linking. Install the NVIDIA driver, and take the toolkit's"
              + " stubs out of LD_LIBRARY_PATH";
      case NO_DEVICE ->
          "No GPU is visible. Check CUDA_VISIBLE_DEVICES and nvidia-smi; start a container with"
              + " --gpus all";
      case NO_BINARY, INVALID_PTX, PTX_TOO_NEW ->
          "Use a GPU of compute capability 5.0 or more, with a driver for CUDA 11 or later";
      case NO_COMPILER -> "Install the whole driver, with its libnvidia-ptxjitcompiler";
      case DRIVER_MISMATCH, COMPATIBILITY_REFUSED ->
          "The library and the kernel module differ. Reboot if the driver was just updated, and"
              + " take other copies out of LD_LIBRARY_PATH";
      default -> "Check the GPU with nvidia-smi, or use a CPU variant";
    };
  }
}
