package mandelbrot.internal.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Replaces {@code @FILE} with the words in the file. picocli's own way quotes unlike a shell. */
public final class ArgumentFiles {
  private static final int LIMIT_MEGABYTES = 1;

  private ArgumentFiles() {}

  /** An option's value is left alone, even if it starts with {@code @}. */
  public static List<String> expand(List<String> args, CommandSpec command) {
    List<String> words = new ArrayList<>();
    for (String arg : args) {
      OptionSpec before =
          words.isEmpty() ? null : command.optionsMap().get(words.get(words.size() - 1));
      if (arg.startsWith("@") && (before == null || before.arity().max() == 0)) {
        words.addAll(read(arg.substring(1)));
      } else {
        words.add(arg);
      }
    }
    return words;
  }

  private static List<String> read(String file) {
    Path path = Values.path("@", file);
    List<String> words;
    try {
      String text = TextFile.read(path, LIMIT_MEGABYTES);
      if (text.indexOf('\0') >= 0) {
        throw new IOException("it is not text; save it as UTF-8");
      }
      // Nobody sees blanks after the backslash that continues a line.
      words =
          ShellWords.of(
              text.replaceAll("\\r\\n?", "\n").replaceAll("\\\\[ \\t]*(\\n|\\z)", "\\\\\n"));
    } catch (IOException e) {
      throw new UsageException("cannot read " + file + ": " + FileErrors.cause(e));
    } catch (UsageException e) {
      throw new UsageException(file + ": " + e.getMessage());
    }
    if (words.isEmpty()) {
      throw new UsageException(file + " holds no arguments");
    }
    return words;
  }
}
