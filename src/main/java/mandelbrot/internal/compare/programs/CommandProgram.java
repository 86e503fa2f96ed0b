package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.CommandTemplate;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import org.jspecify.annotations.Nullable;

/**
 * A command that writes the picture.
 *
 * @param build a command to run once beforehand
 */
public record CommandProgram(CommandTemplate program, @Nullable String build) implements Program {
  @Override
  public String name() {
    return program.name();
  }

  @Override
  public boolean isThreaded() {
    return program.isThreaded();
  }

  @Override
  public boolean takesJvm() {
    return false;
  }

  @Override
  public Prepared prepare(Conditions conditions, Preparations preparations) throws IOException {
    Launch launch =
        program.launch(conditions.size(), conditions.settings().threads(), conditions.timeout());

    if (build != null) {
      preparations.once(
          Launch.of(build, conditions.timeout()), why -> new EntryFailure("build failed", why));
    }
    if (program.looksLikeAssignment()) {
      String remedy = ShellWords.join(List.of("mine=env " + name() + "=" + program.command()));
      throw new EntryFailure(
          "not found",
          List.of(
              name() + " was taken as the entry's name, and what follows = is no program to time.",
              "To set a variable, put a name in front: --exec " + remedy));
    }
    return new Prepared(launch, new Recipe(launch.commandLine(), build, Recipe.Start.OTHER), null);
  }

  /** The version of the Java that its command starts by name, or null if it starts none. */
  public @Nullable String javaVersion() {
    List<String> words = ShellWords.of(program.command());
    if (!words.get(0).matches("(.*[/\\\\])?java(\\.exe)?")) {
      return null;
    }
    try {
      Path java = Launch.find(words.get(0)).orElseThrow(IOException::new).toPath().toRealPath();
      return Jdk.at(java.resolve("../..").normalize()).version();
    } catch (IOException e) {
      return "of an unknown version";
    }
  }
}
