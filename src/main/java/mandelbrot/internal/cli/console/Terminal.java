package mandelbrot.internal.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.output.FileSink;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

/**
 * The standard streams, and whether a person is watching them.
 *
 * @param isTty takes a descriptor. It is asked only when the answer matters, since it can be slow
 */
public record Terminal(InputStream in, Sink out, PrintStream err, IntPredicate isTty) {

  public static Terminal system() {
    return new Terminal(System.in, FileSink.standardOutput(), System.err, new Tty());
  }

  public boolean outIsTty() {
    return isTty.test(1);
  }

  boolean errIsTty() {
    return isTty.test(2);
  }

  /** That of standard output. Java 17 has only the second property, and only for a console. */
  private static Charset charset() {
    return Stream.of("stdout.encoding", "sun.stdout.encoding", "native.encoding")
        .map(System::getProperty)
        .filter(name -> name != null && Charset.isSupported(name))
        .map(Charset::forName)
        .findFirst()
        .orElse(UTF_8);
  }

  public Screen screen() {
    return Screen.standardOutput(charset(), outIsTty(), wantsColour());
  }

  public boolean wantsColour() {
    String noColor = System.getenv("NO_COLOR");
    return outIsTty() && (noColor == null || noColor.isEmpty()) && Tty.understandsColour();
  }

  /** PASSED in green or FAILED in red, where colour is wanted. */
  public String passedOrFailed(boolean passed) {
    String word = passed ? "PASSED" : "FAILED";
    Style colour = passed ? Style.fg_green : Style.fg_red;
    return wantsColour() ? colour.on() + word + Style.reset.on() : word;
  }

  public void println(String line) throws IOException {
    out.write(ByteBuffer.wrap((line + System.lineSeparator()).getBytes(charset())));
  }

  public int fail(@Nullable String message, int exitCode) {
    err.println("error: " + Printable.of(String.valueOf(message)));
    return exitCode;
  }
}
