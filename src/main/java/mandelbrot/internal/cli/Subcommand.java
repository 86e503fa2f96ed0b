package mandelbrot.internal.cli;

import java.util.List;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.terminal.Terminal;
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

  /** With the words of any argument file in its place, so that it stands by itself. */
  String commandLine() {
    List<String> words = spec.root().commandLine().getParseResult().originalArgs();
    return ShellWords.join(List.of(Build.commandName())) + " " + ShellWords.join(words);
  }
}
