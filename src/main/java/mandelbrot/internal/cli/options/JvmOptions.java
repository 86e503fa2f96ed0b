package mandelbrot.internal.cli.options;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Option;

/** The options that choose the JVMs for variants and Java programs. */
public final class JvmOptions {
  @Option(
      names = "--jdk",
      paramLabel = "VERSION|DIR",
      description = "A JDK for variants and Java programs, such as 17. Repeatable.")
  List<String> jdkTexts = new ArrayList<>();

  @Option(
      names = "--jvm",
      paramLabel = "NAME=FLAGS",
      description =
          "A named set of JVM flags for the same, such as g1=-XX:+UseG1GC or default=. Repeatable.")
  List<String> flagTexts = new ArrayList<>();

  public boolean areGiven() {
    return !jdkTexts.isEmpty() || !flagTexts.isEmpty();
  }

  public void refuseUnusedFlags(List<Program> programs) {
    if (!flagTexts.isEmpty() && programs.stream().noneMatch(Program::takesJvm)) {
      throw new UsageException("--jvm is for variants and Java programs, and none is named");
    }
  }

  public List<Jdk> jdks() {
    return jdkTexts.isEmpty()
        ? List.of(Jdk.current())
        : jdkTexts.stream().map(JvmOptions::jdk).distinct().toList();
  }

  private static Jdk jdk(String text) {
    Path directory = Values.path("--jdk", text);
    try {
      return text.matches("\\d+(\\.\\d+)*") && !Files.exists(directory.resolve("release"))
          ? Jdk.withVersion(text, Jdk.installed())
          : Jdk.at(directory);
    } catch (IOException e) {
      throw new UsageException("--jdk: " + FileErrors.cause(e));
    }
  }

  public List<JvmFlags> flagSets() {
    List<JvmFlags> sets;
    try {
      sets = flagTexts.stream().map(JvmFlags::parse).distinct().toList();
    } catch (IllegalArgumentException e) {
      throw new UsageException("--jvm: " + e.getMessage());
    }
    Values.refuseRepeats(
        sets.stream().map(JvmFlags::name), "--jvm: two sets of flags are called '%s'");
    return sets.isEmpty() ? List.of(JvmFlags.NONE) : sets;
  }
}
