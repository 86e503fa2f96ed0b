package mandelbrot.internal.render.variant.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Loads a real library. */
final class JnaLoader implements Loader, FunctionMapper {
  /** cuda.h redirects these to {@code _v2}. The plain symbols are older, some with 32-bit sizes. */
  private static final Set<String> SECOND_VERSIONS =
      Set.of(
          "cuDeviceTotalMem",
          "cuDevicePrimaryCtxRelease",
          "cuMemAlloc",
          "cuMemFree",
          "cuMemAllocHost",
          "cuStreamDestroy",
          "cuMemcpyDtoHAsync");

  /** RTLD_LAZY alone: by default a rejected library would lend its symbols to the next one. */
  private static final int KEEP_SYMBOLS_LOCAL = 1;

  @Override
  public Loaded load(String name) {
    Map<String, Object> options = new HashMap<>();
    options.put(Library.OPTION_FUNCTION_MAPPER, this);
    if (Platform.isLinux()) {
      options.put(Library.OPTION_OPEN_FLAGS, KEEP_SYMBOLS_LOCAL);
    }
    Driver driver = Native.load(name, Driver.class, options);
    NativeLibrary library =
        ((Library.Handler) Proxy.getInvocationHandler(driver)).getNativeLibrary();
    // JNA would miss a function only at its first call, perhaps in the middle of a picture.
    for (Method call : Driver.class.getDeclaredMethods()) {
      library.getFunction(symbol(call));
    }
    return new Loaded(driver, fileAt(Pointer.nativeValue(library.getFunction("cuInit")), name));
  }

  @Override
  public String getFunctionName(NativeLibrary library, Method call) {
    return symbol(call);
  }

  static String symbol(Method call) {
    return SECOND_VERSIONS.contains(call.getName()) ? call.getName() + "_v2" : call.getName();
  }

  /** The file that Linux has mapped at an address; its name carries the driver's own version. */
  private static String fileAt(long address, String otherwise) {
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      for (String line : new String(maps.readAllBytes(), UTF_8).split("\n", -1)) {
        int dash = line.indexOf('-');
        if (line.indexOf('/') > 0
            && Long.parseUnsignedLong(line, 0, dash, 16) <= address
            && address < Long.parseUnsignedLong(line, dash + 1, line.indexOf(' '), 16)) {
          return line.substring(line.indexOf('/'));
        }
      }
      return otherwise;
    } catch (IOException notLinux) {
      return otherwise;
    }
  }
}
