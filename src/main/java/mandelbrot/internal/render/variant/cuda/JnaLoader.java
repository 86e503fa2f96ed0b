package mandelbrot.internal.render.variant.cuda;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import mandelbrot.internal.machine.Jna;

/** Loads a real library. */
final class JnaLoader implements DriverSearch.Loader, FunctionMapper {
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
  public Driver load(String name) throws IOException {
    Jna.start();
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
      library.getFunction(getFunctionName(library, call));
    }
    return driver;
  }

  @Override
  public String getFunctionName(NativeLibrary library, Method call) {
    return SECOND_VERSIONS.contains(call.getName()) ? call.getName() + "_v2" : call.getName();
  }
}
