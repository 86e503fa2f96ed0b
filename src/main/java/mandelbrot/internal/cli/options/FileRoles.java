package mandelbrot.internal.cli.options;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.text.UsageException;

/** The files that a command reads and writes, so that no output destroys one of the others. */
public final class FileRoles {
  private final List<Path> inputs = new ArrayList<>();
  private final List<Path> outputs = new ArrayList<>();

  /** A word that names no file does no harm, so a whole command may be given. */
  public FileRoles reads(List<String> names) {
    for (String name : names) {
      if (new File(name).isFile()) {
        inputs.add(Path.of(name));
      }
    }
    return this;
  }

  /** Refuses a file that is an input or an earlier output, under whatever name or link. */
  public Path writes(String option, Path output) {
    refuse(option, output, inputs, "reads");
    refuse(option, output, outputs, "also writes");
    // A Java program's other sources are known only to its compiler.
    if (Files.isSymbolicLink(output)
        && leadsToASource(output)
        && !output.toString().endsWith(".java")) {
      throw refusal(option, output, "the Java source that it links to");
    }
    outputs.add(output);
    return output;
  }

  private static void refuse(String option, Path output, List<Path> others, String role) {
    for (Path other : others) {
      if (Files.isRegularFile(other) && Descriptors.isSameFile(other, output)) {
        throw refusal(option, output, other + ", which this command " + role);
      }
    }
  }

  private static UsageException refusal(String option, Path output, String victim) {
    return new UsageException(
        "%s %s would replace %s; name another file".formatted(option, output, victim));
  }

  private static boolean leadsToASource(Path link) {
    try {
      return link.toRealPath().toString().endsWith(".java");
    } catch (IOException leadsNowhere) {
      return false;
    }
  }
}
