package mandelbrot.internal.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.internal.image.FileErrors;
import mandelbrot.internal.process.Printable;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams, and whether a person is watching them.
 *
 * @param out unbuffered and, unlike {@code System.out}, it throws when a write fails
 */
record Terminal(
    InputStream in, OutputStream out, PrintStream err, boolean outIsTty, boolean errIsTty) {

  static Terminal system() {
    return new Terminal(
        System.in, new FileOutputStream(FileDescriptor.out), System.err, isTty(1), isTty(2));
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

  boolean wantsColour() {
    String noColor = System.getenv("NO_COLOR");
    return outIsTty
        && (noColor == null || noColor.isEmpty())
        && !"dumb".equals(System.getenv("TERM"));
  }

  /** PASSED in green or FAILED in red, where colour is wanted. */
  String verdict(boolean passed) {
    String word = passed ? "PASSED" : "FAILED";
    return wantsColour() ? (passed ? "\033[32m" : "\033[31m") + word + "\033[0m" : word;
  }

  void println(String line) throws IOException {
    String encoding = System.getProperty("stdout.encoding", System.getProperty("native.encoding"));
    try {
      out.write((line + System.lineSeparator()).getBytes(encoding));
    } catch (IOException e) {
      throw outFailed(e);
    }
  }

  /** What to throw when a write to standard output has failed. */
  IOException outFailed(IOException e) {
    // The message is in the user's language, so also ask what kind of file it is.
    return "Broken pipe".equals(e.getMessage()) || outIsPipe()
        ? new PipeClosedException()
        : new IOException("cannot write to standard output: " + FileErrors.cause(e), e);
  }

  private boolean outIsPipe() {
    try {
      int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") >> 12;
      return out instanceof FileOutputStream && type == 1;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return false;
    }
  }

  int fail(@Nullable String message, int exitCode) {
    err.println("error: " + Printable.of(String.valueOf(message)));
    return exitCode;
  }
}
