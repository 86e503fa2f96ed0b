package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import org.jspecify.annotations.Nullable;

/**
 * Someone else's program, as {@link ExecSyntax} reads it.
 *
 * @param name as given, or else the command; not made printable
 * @param command in the shell's syntax, with {@code {n}} for the size and {@code {threads}} for the
 *     thread count
 * @param build a command to run once beforehand
 */
public record CommandProgram(String name, String command, @Nullable String build)
    implements Program {
  static final String SIZE = "{n}";
  static final String THREADS = "{threads}";

  Launch launch(int size, int threads, Duration timeout) {
    return Launch.of(
        withSize(command).replace(SIZE, "" + size).replace(THREADS, "" + threads), timeout);
  }

  static String withSize(String command) {
    return command.contains(SIZE) ? command : command + " " + SIZE;
  }

  @Override
  public boolean isThreaded() {
    return command.contains(THREADS);
  }

  @Override
  public boolean takesJvm() {
    return false;
  }

  @Override
  public Prepared prepare(RunSetup setup, Preparations preparations) throws IOException {
    Launch launch =
        launch(setup.size(), setup.settings().threads(), setup.timeout()).in(setup.directory());

    if (build != null) {
      preparations.once(
          Launch.of(build, setup.timeout()).in(setup.directory()),
          why -> new EntryFailure("build failed", why));
    }
    if (ExecSyntax.looksLikeAssignment(this)) {
      String remedy = ShellWords.join(List.of("mine=env " + name() + "=" + command));
      throw new EntryFailure(
          "not found",
          List.of(
              name() + " was taken as the entry's name, and what follows = is no program to time.",
              "To set a variable, put a name in front: --exec " + remedy));
    }
    return new Prepared(launch, new Recipe(launch.commandLine(), build, Recipe.Start.OTHER), null);
  }
}
