package mandelbrot.internal.cli;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.compare.programs.Compilation;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.FileSink.PipeClosedException;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.startup.CacheMaker;
import mandelbrot.internal.text.UsageException;

/**
 * The entry point. A plain render is started without picocli, which takes longer to load than Java.
 */
public final class Main {
  private Main() {}

  /** Runs the command line, or a task for which the suite or its launcher has started a JVM. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (!new File(System.getProperty("user.home")).isAbsolute()) {
      // A user whom the system does not know has the home "?", which would be made right here.
      String home = System.getenv("HOME");
      System.setProperty("user.home", home != null && home.startsWith("/") ? home : "/dev/null");
    }
    switch (System.getProperty("mandelbrot.task", "")) {
      case "make-cache" -> CacheMaker.run(List.of(args), Main.class);
      case "load-classes" -> ClassPreloader.run(args[0].equals("commands"));
      case "compile" -> Compilation.main(args);
      default -> runCommandLine(args);
    }
  }

  private static void runCommandLine(String[] args) {
    Terminal terminal = Terminal.system();
    int exitCode =
        Descriptors.aStandardStreamIsClosed()
            ? terminal.fail("standard input, output or error is closed", ExitCode.FAILED)
            : run(args, terminal, Variants.BUILT_IN);
    // From Java 21 on, System.exit first looks for a logger, which takes 10 ms.
    if (exitCode != ExitCode.OK) {
      System.exit(exitCode);
    }
  }

  static int run(String[] args, Terminal terminal, Variants variants) {
    try {
      RenderCommand render = new RenderCommand(terminal, variants);
      return QuickParser.parse(args, render)
          ? render.call()
          : Commands.run(args, terminal, variants);
    } catch (UsageException e) {
      return terminal.fail(e.getMessage(), ExitCode.USAGE);
    } catch (UnavailableException e) {
      return terminal.fail(e.getMessage(), ExitCode.UNAVAILABLE);
    } catch (CancellationException e) {
      return ExitCode.INTERRUPTED;
    } catch (PipeClosedException e) {
      return ExitCode.PIPE_CLOSED;
    } catch (IOException e) {
      return terminal.fail(FileErrors.cause(e), ExitCode.FAILED);
    } catch (OutOfMemoryError e) {
      return terminal.fail(new RenderException(e).getMessage(), ExitCode.FAILED);
    } catch (Exception e) {
      e.printStackTrace(terminal.err());
      return terminal.fail("this is a bug; please report it with the lines above", ExitCode.FAILED);
    }
  }
}
