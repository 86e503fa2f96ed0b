package mandelbrot.internal.compare.git;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.lang3.StringUtils;

/** Finds the commits that {@code --against} means: one revision, or a range such as v1..HEAD. */
final class Revisions {
  /** With more, a minute would not be enough for the rounds that a verdict takes. */
  static final int MOST_COMMITS = 50;

  private static final String DEEPEN =
      "Run git fetch --unshallow; on GitHub Actions, check out with fetch-depth: 0";

  private final Git git;
  private final String spec;

  Revisions(Git git, String spec) {
    this.git = git;
    this.spec = spec;
  }

  /** From the oldest, and as yet without rows. A range follows first parents, and has its start. */
  List<Revision> all() throws IOException {
    if (spec.contains("...")) {
      throw refusal(
          "a range has two dots. For the common ancestor, give \"$(git merge-base A B)\"");
    }
    String[] ends = spec.split("\\.\\.", 2);
    String name = ends.length == 1 ? spec : StringUtils.defaultIfEmpty(ends[0], "HEAD");
    String start = hashOf(name);
    List<Revision> all = new ArrayList<>(log(name, "--max-count=1", start));
    if (ends.length == 2) {
      all.addAll(after(start, hashOf(StringUtils.defaultIfEmpty(ends[1], "HEAD"))));
    }
    return all;
  }

  private List<Revision> after(String start, String end) throws IOException {
    List<Revision> commits = log("", "--first-parent", start + ".." + end);
    if (commits.isEmpty()) {
      throw refusal("that range has no commits; the older end comes first");
    }
    if (isShallow() && git.ask("rev-list", "--max-parents=0", start + ".." + end).length() > 0) {
      throw refusal("this clone is shallow, and lacks a part of that range. " + DEEPEN);
    }
    if (commits.size() > MOST_COMMITS) {
      throw refusal(
          "that range has %s commits, and a race takes at most %s. Race a part, such as %3$s~%2$s..%3$s"
              .formatted(commits.size(), MOST_COMMITS, new Commit(end, false).label()));
    }
    return commits;
  }

  private String hashOf(String name) throws IOException {
    try {
      if (name.isBlank() || name.startsWith("-") || name.startsWith("^")) {
        throw new IOException("not a name");
      }
      return git.ask("rev-parse", "--verify", name + "^{commit}").strip();
    } catch (IOException unknown) {
      throw refusal(
          isShallow()
              ? "this clone is shallow, and lacks '%s'. %s".formatted(name, DEEPEN)
              : "git knows no commit '%s'. Name one that git log shows, or fetch or commit it first"
                  .formatted(name));
    }
  }

  private boolean isShallow() throws IOException {
    return git.ask("rev-parse", "--is-shallow-repository").startsWith("true");
  }

  /** Without a name, each is called by its hash. */
  private List<Revision> log(String name, String option, String commits) throws IOException {
    List<Revision> revisions = new ArrayList<>();
    for (String line :
        git.list(
            "log",
            "-z",
            "--format=%H %ct %s",
            "--encoding=UTF-8",
            "--no-show-signature",
            "--reverse",
            option,
            commits,
            "--")) {
      String[] parts = line.split(" ", 3);
      Commit commit = new Commit(parts[0], false);
      String date = Instant.ofEpochSecond(Long.parseLong(parts[1])).toString();
      boolean byHash = name.isEmpty() || name.equals(commit.hash());
      revisions.add(
          new Revision(byHash ? commit.label() : name, commit, date, parts[2], List.of()));
    }
    return revisions;
  }

  private UsageException refusal(String why) {
    return new UsageException("--against " + spec + ": " + why);
  }
}
