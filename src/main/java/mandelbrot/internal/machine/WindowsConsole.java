package mandelbrot.internal.machine;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import java.io.IOException;

/** What Windows itself says of the standard streams. Without JNA, none counts as a console. */
public final class WindowsConsole {
  private static final int NONE = -1, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12;
  private static final int ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4;
  private static final int OUT = mode(STD_OUTPUT_HANDLE), ERR = mode(STD_ERROR_HANDLE);

  private WindowsConsole() {}

  /** For standard output (1) or error (2). */
  public static boolean isConsole(int descriptor) {
    return (descriptor == 1 ? OUT : ERR) != NONE;
  }

  /** A classic console prints them as they are. */
  public static boolean takesColourCodes() {
    return OUT != NONE && (OUT & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
  }

  private static int mode(int stream) {
    try {
      Jna.start();
    } catch (IOException refused) {
      return NONE;
    }
    Pointer handle = kernel32("GetStdHandle").invokePointer(new Object[] {stream});
    int[] mode = new int[1];
    return kernel32("GetConsoleMode").invokeInt(new Object[] {handle, mode}) == 0 ? NONE : mode[0];
  }

  private static Function kernel32(String name) {
    return Function.getFunction("kernel32", name);
  }
}
