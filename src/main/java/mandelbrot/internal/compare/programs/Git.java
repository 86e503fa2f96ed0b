package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import org.apache.commons.lang3.StringUtils;

/** The repository around the working directory, seen through the user's own git. It only reads. */
public final class Git {
  /** Without this, git may refresh the index when it is only asked for the status. */
  private static final Map<String, String> READ_ONLY = Map.of("GIT_OPTIONAL_LOCKS", "0");

  private final Supervisor supervisor;

  public Git(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  /**
   * The commit that is checked out; none without git, a repository or a commit.
   *
   * @param outputs the files that this command writes, whose changes do not count
   */
  public Optional<Commit> current(List<Path> outputs) {
    try {
      Path top = Path.of(ask("rev-parse", "--show-toplevel").strip());
      String hash = ask("rev-parse", "--verify", "HEAD").strip();
      // Each item is two letters, a space and a path.
      boolean dirty =
          items(ask("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames"))
              .map(item -> top.resolve(item.substring(3)))
              .anyMatch(
                  file -> outputs.stream().noneMatch(out -> Descriptors.isSameFile(out, file)));
      return Optional.of(new Commit(hash, dirty));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static Stream<String> items(String separatedByNul) {
    return Stream.of(StringUtils.split(separatedByNul, '\0'));
  }

  /** What git prints; or an exception with what it complains of. */
  private String ask(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(arguments));
    Launch launch = new Launch(command, READ_ONLY, Preparations.STEP_TIMEOUT);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = supervisor.run(launch, stdout -> stdout.transferTo(printed));
    if (!outcome.succeeded()) {
      throw new IOException(String.join(" ", outcome.explain(launch)));
    }
    return printed.toString(UTF_8);
  }
}
