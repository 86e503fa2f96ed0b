package mandelbrot.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.variant.Category;

/** The sentences around the figures: where they were taken, and how far to trust them. */
record Remarks(Results results) {
  String machine() {
    Machine machine = results.machine();
    return machine.cpu()
        + ", "
        + machine.cores()
        + (machine.cores() == 1 ? " core, " : " cores, ")
        + machine.os()
        + ", JDK "
        + machine.jdk()
        + (machine.gpu().equals("none") ? "" : ", GPU " + machine.gpu());
  }

  /** What the times cover. */
  String scope() {
    return switch (results.mode()) {
      case WHOLE_PROCESS -> "Times cover the whole process, start-up included, output discarded.";
      case JMH -> "Times cover one render in a warm JVM, measured by JMH; each run is a fork.";
    };
  }

  /** The size of a ranking, and how many runs stand behind it. */
  static String caption(List<Standing> ranking) {
    var runs = ranking.stream().mapToInt(s -> s.timed().runs().size()).summaryStatistics();
    return "N = "
        + ranking.get(0).entry().size()
        + ", "
        + (runs.getMin() == runs.getMax() ? "" : runs.getMin() + " to ")
        + runs.getMax()
        + (runs.getMax() == 1 ? " run each" : " runs each");
  }

  List<String> warnings() {
    String noisy =
        Standing.all(results).stream()
            .filter(standing -> standing.timed().times().isNoisy())
            .map(standing -> standing.entry().name())
            .collect(joining("; "));
    return noisy.isEmpty()
        ? List.of()
        : List.of(
            "Warning: noisy times for "
                + noisy
                + ". Close other programs, or raise --runs or --size.");
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (results.interrupted()) {
      notes.add("Note: the comparison was interrupted; only the runs that finished are shown.");
    }
    if (results.timed().isEmpty()) {
      notes.add("Note: no entry was timed.");
    }
    if (results.timed().stream().anyMatch(timed -> timed.runs().size() == 1)) {
      notes.add("Note: one run gives no spread and no interval; use --runs 2 or more.");
    }
    if (Standing.bySize(results).values().stream().anyMatch(Remarks::mixesShortcutsWithOthers)) {
      notes.add(
          "Note: shortcuts entries decide pixels without iterating them, which the Game's rules"
              + " do not allow.");
    }
    return notes;
  }

  private static boolean mixesShortcutsWithOthers(List<Standing> ranking) {
    long shortcuts =
        ranking.stream().filter(s -> s.entry().category() == Category.SHORTCUTS).count();
    return shortcuts > 0 && shortcuts < ranking.size();
  }
}
