package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.Printable;

/** A program as the Game takes them, in one source file. It is compiled, and run by plain java. */
public record JavaProgram(String name, Path file) implements Program {
  /** It is one of those files, and is named by as much of its path as tells it from the others. */
  public static JavaProgram among(List<Path> files, Path file) {
    Path path = file.toAbsolutePath().normalize();
    List<Path> others =
        files.stream()
            .map(other -> other.toAbsolutePath().normalize())
            .filter(other -> !other.equals(path))
            .toList();
    Path typed = file.normalize();
    for (int from = typed.getNameCount() - 1; from > 0; from--) {
      Path end = typed.subpath(from, typed.getNameCount());
      if (others.stream().noneMatch(other -> other.endsWith(end))) {
        return new JavaProgram(end.toString(), file);
      }
    }
    return new JavaProgram(typed.toString(), file);
  }

  @Override
  public Category category() {
    return Category.OUTSIDE;
  }

  @Override
  public boolean isThreaded() {
    return false;
  }

  @Override
  public boolean takesJvm() {
    return true;
  }

  @Override
  public PreparedProgram prepare(Conditions conditions, Preparations preparations)
      throws NotPreparedException, IOException {
    Jdk jdk = conditions.jdk();
    Recipe unbuilt = new Recipe(null, javac(jdk, List.of()), Recipe.Start.PLAIN_JAVA);
    if (!jdk.hasCompiler()) {
      String why = jdk.home() + " is only a JRE. Install a JDK, and name it in JAVA_HOME or --jdk.";
      throw new NotPreparedException("no compiler", List.of(Printable.of(why)), unbuilt);
    }
    String classes = preparations.directory("compiling " + file + " with " + jdk.home()).toString();
    Compilation.Result compiled =
        Compilation.resultIn(
            preparations.once(Compilation.launch(jdk, file, classes), "does not compile", unbuilt));
    preparations.tryFlags(conditions, unbuilt);

    List<String> flags = new ArrayList<>(compiled.flags());
    flags.addAll(conditions.flags().words());
    String main = compiled.mainClass();
    String size = "" + conditions.size();
    // The recipe outlives the temporary directory.
    Recipe recipe =
        new Recipe(
            ShellWords.join(jdk.java(flags, List.of("-cp", "classes", main, size))),
            javac(jdk, compiled.flags()),
            unbuilt.start());
    return new PreparedProgram(
        new Launch(
            jdk.java(flags, List.of("-cp", classes, main, size)), Map.of(), conditions.timeout()),
        recipe,
        new JmhSubject(main, classes, compiled.flags()));
  }

  private String javac(Jdk jdk, List<String> flags) {
    List<String> command = new ArrayList<>(List.of(jdk.tool("javac")));
    command.addAll(flags);
    command.addAll(List.of("-d", "classes", file.toString()));
    return ShellWords.join(command);
  }
}
