package mandelbrot.internal.verify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import mandelbrot.internal.verify.Evidence.WrongRow;

/** Mistakes that strike whole rows or columns. They are tested on all pixels, not on a sample. */
final class Lines {
  private static final String RACE =
      " If threads share the work, `verify --repeat 20` finds a race between them.";

  /** Of the rows or columns that are wrong, this many runs are listed. */
  private static final int LISTED = 8;

  private Lines() {}

  static Optional<Finding> outOfOrder(Evidence evidence) {
    Map<Long, Queue<Integer>> homes = new HashMap<>();
    for (WrongRow row : evidence.wrongRows) {
      homes.computeIfAbsent(row.right(), hash -> new ArrayDeque<>(2)).add(row.y());
    }
    String first = "";
    int moved = 0;
    for (WrongRow row : evidence.wrongRows) {
      Queue<Integer> free = homes.get(row.got());
      Integer home = free == null ? null : free.poll();
      if (home != null && moved++ == 0) {
        first = "The first out of place is row " + row.y() + ", which holds row " + home + ".";
      }
    }
    int others = evidence.wrongRows.size() - moved;
    if (moved == 0 || moved < 10 * others) {
      return Optional.empty();
    }
    String coverage = others == 0 ? "every pixel" : "all but " + Words.count(others, "row");
    return finding(
        "The rows are right, but in the wrong order. Write them from y = 0 to N-1, each once,"
            + " whichever is finished first.",
        first + " That accounts for " + coverage,
        evidence);
  }

  static Optional<Finding> fewRows(Evidence evidence) {
    List<WrongRow> wrong = evidence.wrongRows;
    BitSet rows = new BitSet();
    wrong.forEach(row -> rows.set(row.y()));
    int across = evidence.wrongColumns().cardinality();
    boolean blank = wrong.stream().allMatch(WrongRow::blank);
    return few("row", rows, across, blank, evidence);
  }

  static Optional<Finding> fewColumns(Evidence evidence) {
    BitSet columns = evidence.wrongColumns();
    boolean blank = !columns.intersects(evidence.blackColumns());
    return few("column", columns, evidence.wrongRows.size(), blank, evidence);
  }

  /** Any stray pixel lies in some row. To count, the lines must be blank, or wrong at length. */
  private static Optional<Finding> few(
      String noun, BitSet lines, int length, boolean blank, Evidence evidence) {
    int count = lines.cardinality();
    boolean lost = blank && evidence.wrong.offered() > 1 && !evidence.blackColumns().isEmpty();
    boolean streaks = length > 8 && length >= 4 * count && evidence.wrong.offered() >= 4L * count;
    if (!lost && !(streaks && count <= Math.max(1, evidence.size / 8))) {
      return Optional.empty();
    }
    String state = blank ? "blank" : "wrong";
    return finding(
        "The picture is right but for some " + state + " " + noun + "s." + RACE,
        "%s %s %s: %s. That accounts for every pixel"
            .formatted(
                Words.count(count, noun), count == 1 ? "is" : "are", state, list(lines, noun)),
        evidence);
  }

  private static String list(BitSet lines, String noun) {
    List<String> runs = new ArrayList<>();
    int from = lines.nextSetBit(0);
    while (from >= 0 && runs.size() < LISTED) {
      int end = lines.nextClearBit(from);
      runs.add(end == from + 1 ? "" + from : from + " to " + (end - 1));
      from = lines.nextSetBit(end);
    }
    String more = from < 0 ? "" : ", and more up to " + (lines.length() - 1);
    return (noun.equals("row") ? "y = " : "x = ") + String.join(", ", runs) + more;
  }

  private static Optional<Finding> finding(String explanation, String detail, Evidence evidence) {
    String ending = ": " + evidence.count() + "." + Inquiry.doubt(evidence.size);
    return Optional.of(new Finding(explanation, detail + ending));
  }
}
