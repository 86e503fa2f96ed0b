package mandelbrot.internal.compare.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import org.apache.commons.lang3.StringUtils;

/** The repository around the working directory, seen through the user's own git. It only reads. */
public final class Git {
  /** Git is not to refresh the index, nor to fetch what a partial clone lacks. */
  private static final Map<String, String> READ_ONLY =
      Map.of("GIT_OPTIONAL_LOCKS", "0", "GIT_NO_LAZY_FETCH", "1");

  /** Settings under which a checkout would leave files out, or write to the repository. */
  private static final List<String> PLAIN =
      List.of(
          "core.sparseCheckout=false",
          "core.splitIndex=false",
          "core.fsmonitor=",
          "core.hooksPath=/dev/null",
          "submodule.recurse=false");

  /** How a tree lists a submodule. */
  private static final Pattern SUBMODULE = Pattern.compile("(?s)160000 commit (\\w+)\t(.*)");

  private final Supervisor supervisor;
  private final Path top;

  private Git(Supervisor supervisor, Path top) {
    this.supervisor = supervisor;
    this.top = top;
  }

  /**
   * The repository that holds a directory.
   *
   * @throws IOException with git's own words if there is none, or no git
   */
  public static Git around(Path directory, Supervisor supervisor) throws IOException {
    String top = new Git(supervisor, directory).ask("rev-parse", "--show-toplevel");
    return new Git(supervisor, Path.of(StringUtils.chomp(top)).toRealPath());
  }

  /**
   * The commit that is checked out here; none without git, a repository or a commit.
   *
   * @param outputs the files that this command writes, whose changes do not count
   */
  public static Optional<Commit> current(Supervisor supervisor, List<Path> outputs) {
    try {
      Git git = around(Launch.HERE, supervisor);
      String hash = git.ask("rev-parse", "--verify", "HEAD").strip();
      // Each item is two letters, a space and a path.
      boolean dirty =
          git.list("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames").stream()
              .map(item -> git.top.resolve(item.substring(3)))
              .anyMatch(
                  file -> outputs.stream().noneMatch(out -> Descriptors.isSameFile(out, file)));
      return Optional.of(new Commit(hash, dirty));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The root of the working tree, as a real path. */
  Path top() {
    return top;
  }

  /** Writes the files of a commit into a new directory, through an index of its own beside that. */
  void export(String hash, Path target) throws IOException {
    Files.createDirectories(target);
    Path index = target.resolveSibling(".index-" + hash);
    Map<String, String> own = Map.of("GIT_INDEX_FILE", index.toString());
    ask(own, "read-tree", hash);
    ask(own, "checkout-index", "--all", "--prefix=" + target + "/");
    Files.deleteIfExists(index);
    for (String item : list("ls-tree", "-r", "-z", hash)) {
      Matcher submodule = SUBMODULE.matcher(item);
      if (submodule.matches() && Files.exists(top.resolve(submodule.group(2)).resolve(".git"))) {
        new Git(supervisor, top.resolve(submodule.group(2)))
            .export(submodule.group(1), target.resolve(submodule.group(2)));
      }
    }
  }

  /** The working tree's files that git takes for renamed since a commit, each with its old path. */
  Map<Path, Path> renamedSince(String hash) throws IOException {
    Map<Path, Path> renamed = new TreeMap<>();
    // Each has three items: its status, its old path and its new one.
    List<String> items =
        list("diff-index", "-z", "-M", "--name-status", "--diff-filter=R", hash, "--");
    for (int i = 0; i < items.size(); i += 3) {
      renamed.put(top.resolve(items.get(i + 2)), top.resolve(items.get(i + 1)));
    }
    return renamed;
  }

  /** What git prints with {@code -z}. */
  List<String> list(String... arguments) throws IOException {
    return List.of(StringUtils.split(ask(arguments), '\0'));
  }

  /** What git prints; or an exception with what it complains of. */
  String ask(String... arguments) throws IOException {
    return ask(Map.of(), arguments);
  }

  private String ask(Map<String, String> variables, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("git", "--literal-pathspecs"));
    PLAIN.forEach(setting -> command.addAll(List.of("-c", setting)));
    command.addAll(List.of(arguments));
    Map<String, String> environment = new HashMap<>(READ_ONLY);
    environment.putAll(variables);
    Launch launch = new Launch(command, environment, Preparations.STEP_TIMEOUT).in(top);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = supervisor.run(launch, stdout -> stdout.transferTo(printed));
    if (outcome.ending() == Outcome.Ending.NOT_STARTED) {
      throw new IOException("git is not on the PATH");
    }
    if (!outcome.succeeded()) {
      String said = outcome.stderrTail().strip().replaceAll("\\s+", " ");
      throw new IOException(said.isEmpty() ? outcome.explain(launch).get(0) : "git says: " + said);
    }
    return printed.toString(UTF_8);
  }
}
