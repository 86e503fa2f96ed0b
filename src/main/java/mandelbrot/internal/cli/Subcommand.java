package mandelbrot.internal.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.ShellWords;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command with a name. It has its terminal, variants and files from the root command. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand RenderCommand root;
  @Spec CommandSpec spec;

  Terminal terminal() {
    return root.terminal;
  }

  void println(String line) throws IOException {
    terminal().println(line);
  }

  /** With the words of any argument file in its place, so that it stands by itself. */
  String commandLine() {
    List<String> words = spec.root().commandLine().getParseResult().originalArgs();
    List<String> start =
        Build.launcher().isPresent()
            ? List.of(Build.commandName())
            : List.of("java", "-jar", Build.location().toString());
    return ShellWords.join(start) + " " + ShellWords.join(words);
  }
}
