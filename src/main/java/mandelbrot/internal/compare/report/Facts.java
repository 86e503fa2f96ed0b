package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.Words;

/** What a reader needs to understand a race and to repeat it. */
record Facts(Report report) {
  /** A fact, and what it is about. Code is to be shown as it was typed. */
  record Fact(String name, String value, boolean code) {}

  /** A saved date, as people write it. */
  static String date(String saved) {
    return saved.replace("T", " ").replace("Z", " UTC");
  }

  List<Fact> all() {
    Results results = report.results();
    List<Fact> facts = new ArrayList<>();
    for (Conditions race : races()) {
      facts.add(new Fact("Date", date(race.date()), false));
      facts.add(new Fact("Command", race.command(), true));
      Commit commit = race.commit();
      if (commit != null) {
        facts.add(
            new Fact("Commit", commit.hash() + (commit.dirty() ? ", with changes" : ""), false));
      }
    }
    facts.add(new Fact("Report", report.madeBy(), true));
    facts.removeIf(fact -> fact.value.isEmpty());
    facts.add(new Fact("Machine", machine(), false));
    Machine host = results.conditions().machine();
    String version = results.conditions().version();
    String suite = (version.isEmpty() ? "" : "version " + version + ", ") + "build " + host.build();
    facts.add(new Fact("Suite", suite + ", on " + host.jdk(), false));
    results.entries().stream()
        .map(Entry::key)
        .filter(key -> !key.jvmFlags().isEmpty())
        .map(key -> new Fact("JVM flags", key.get(Dimension.FLAGS) + "=" + key.jvmFlags(), true))
        .distinct()
        .forEach(facts::add);
    facts.add(new Fact("Checks", checks(), false));
    facts.add(new Fact("Times", scope(), false));
    facts.add(
        new Fact(
            "Method",
            "A figure is the geometric mean of an entry's runs, without the lowest and the highest"
                + " fifth, and a ratio is "
                + (results.conditions().untilSettled()
                    ? "the same mean of each round's quotient. The race went on until it was"
                        + " settled or its time was spent, which the intervals allow for."
                    : "the quotient of two figures.")
                + " An interval (CI) holds the true ratio 95 times in 100; a difference that chance"
                + " could explain is marked.",
            false));
    return facts;
  }

  private List<Conditions> races() {
    return report.results().races().stream().map(Race::conditions).toList();
  }

  /** The machine in one line. It names a JDK only for the entries known to have run on it. */
  String machine() {
    Machine machine = report.results().conditions().machine();
    List<Entry> all = report.results().entries();
    List<Entry> known = all.stream().filter(entry -> entry.jdk() != null).toList();
    String quotas = Words.list(races().stream().map(Conditions::cpuQuota).filter(Objects::nonNull));
    return machine.cpu()
        + ", "
        + Dimension.CORES.label("" + machine.cores())
        + (quotas.isEmpty() ? "" : " under a CPU quota of " + quotas)
        + ", "
        + machine.os()
        + (machine.gpu().equals("none") ? "" : ", GPU " + machine.gpu())
        + (known.isEmpty() ? "" : ", JDK " + Words.list(known.stream().map(Entry::jdk)))
        + (known.isEmpty() || known.size() == all.size() ? "" : " for Java entries");
  }

  /** What the times cover. */
  String scope() {
    if (report.results().conditions().mode() == Conditions.Mode.JMH) {
      return "Times cover one render in a warm JVM, measured by JMH; each run is a fork.";
    }
    return "Times cover the whole process, start-up included, "
        + switch (report.results().conditions().output()) {
          case CHECK -> "output checked in every run.";
          case DISCARD -> "output discarded.";
        }
        + (report.metric() == Metric.WALL
            ? ""
            : " Entries are ranked by " + report.metric().noun() + ".");
  }

  private String checks() {
    Stream<Integer> timed = report.results().entries().stream().map(Entry::size);
    // In merged results, a size counts only if every race checked it.
    List<Conditions> races = races();
    Stream<Integer> untimed =
        races.stream()
            .flatMap(race -> race.verifiedAt().stream())
            .filter(size -> races.stream().allMatch(race -> race.verifiedAt().contains(size)));
    return "Pictures were compared with the right one at N = "
        + Words.list(Stream.concat(timed, untimed).sorted())
        + ".";
  }

  /**
   * The commands that were timed, as the lines of a shell script. A build precedes all its runs.
   * Warm times have none, since JMH calls a method.
   */
  List<String> commands() {
    if (report.results().conditions().mode() == Conditions.Mode.JMH) {
      return List.of();
    }
    Map<List<String>, Set<String>> runs = new LinkedHashMap<>();
    for (Entry entry : report.results().timed().stream().map(Timed::entry).toList()) {
      Recipe recipe = entry.recipe();
      if (recipe.commandLine() != null) {
        String comment =
            ShellWords.COMMENT
                + entry.program()
                + (entry.jdk() == null ? "" : ", on JDK " + entry.jdk())
                + (recipe.build() == null ? "" : "; first its build, which is not timed");
        runs.computeIfAbsent(
                recipe.build() == null ? List.of(comment) : List.of(comment, recipe.build()),
                opening -> new LinkedHashSet<>(opening))
            .add(recipe.commandLine());
      }
    }
    return runs.values().stream().flatMap(Set::stream).toList();
  }
}
