package mandelbrot.internal.cli.console;

import java.io.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import mandelbrot.internal.machine.WindowsConsole;

/**
 * Whether standard output (1) or error (2) is a terminal. Java can only tell that input and output
 * both are, so each system is asked in its own way.
 */
final class Tty implements IntPredicate {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  @Override
  public boolean test(int descriptor) {
    if (WINDOWS) {
      // Java takes NUL for a console too. Asking Windows is slow, so Java's "no" comes first.
      return hasConsole() && WindowsConsole.isConsole(descriptor);
    }
    String fromLauncher = System.getProperty("mandelbrot.terminals");
    if (fromLauncher != null) {
      return fromLauncher.contains("" + descriptor);
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return hasConsole();
    }
  }

  /** Whether the terminal on standard output knows the codes for colours. */
  static boolean understandsColour() {
    return !"dumb".equals(System.getenv("TERM")) && (!WINDOWS || WindowsConsole.takesColourCodes());
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has only this test.
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      // Java 22 to 24 have a console even when the streams are redirected.
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
