package mandelbrot.internal.cli;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.output.FileSink;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

/** The standard streams, and whether a person is watching them. */
record Terminal(InputStream in, Sink out, PrintStream err, boolean outIsTty, boolean errIsTty) {

  static Terminal system() {
    return new Terminal(System.in, FileSink.standardOutput(), System.err, isTty(1), isTty(2));
  }

  private static boolean isTty(int descriptor) {
    // Java cannot ask this of a single stream, but the launcher can.
    String told = System.getProperty("mandelbrot.terminals");
    if (told != null) {
      return told.contains("" + descriptor);
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return hasConsole();
    }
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

  Screen screen() {
    return Screen.standardOutput(outIsTty, wantsColour());
  }

  boolean wantsColour() {
    String noColor = System.getenv("NO_COLOR");
    return outIsTty
        && (noColor == null || noColor.isEmpty())
        && !"dumb".equals(System.getenv("TERM"));
  }

  /** PASSED in green or FAILED in red, where colour is wanted. */
  String passedOrFailed(boolean passed) {
    String word = passed ? "PASSED" : "FAILED";
    Style colour = passed ? Style.fg_green : Style.fg_red;
    return wantsColour() ? colour.on() + word + Style.reset.on() : word;
  }

  void println(String line) throws IOException {
    String encoding = System.getProperty("stdout.encoding", System.getProperty("native.encoding"));
    out.write(ByteBuffer.wrap((line + System.lineSeparator()).getBytes(encoding)));
  }

  int fail(@Nullable String message, int exitCode) {
    err.println("error: " + Printable.of(String.valueOf(message)));
    return exitCode;
  }
}
