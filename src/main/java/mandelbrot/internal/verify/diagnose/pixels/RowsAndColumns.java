package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import mandelbrot.internal.verify.diagnose.pixels.PixelComparison.WrongRow;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;

/** Mistakes that affect whole rows or columns. They are tested on all pixels, not on a sample. */
final class RowsAndColumns {
  private static final String REPEAT =
      " `verify --repeat 20` shows whether every run is wrong in the same way.";

  /** Of the rows or columns that are wrong, this many runs are listed. */
  private static final int LISTED = 8;

  private RowsAndColumns() {}

  /** Lists the rows or columns that hold all the wrong pixels. That says where, and not why. */
  static Optional<Finding> locate(PixelComparison comparison) {
    return fewRows(comparison).or(() -> fewColumns(comparison));
  }

  /** Holds only if each of the right rows is there exactly once. */
  static Optional<Finding> outOfOrder(PixelComparison comparison) {
    Map<Long, Queue<Integer>> rightPlaces = new HashMap<>();
    for (WrongRow row : comparison.wrongRows) {
      rightPlaces.computeIfAbsent(row.right(), hash -> new ArrayDeque<>(2)).add(row.y());
    }
    String first = "";
    for (WrongRow row : comparison.wrongRows) {
      Queue<Integer> free = rightPlaces.get(row.got());
      Integer rightPlace = free == null ? null : free.poll();
      if (rightPlace == null) {
        return Optional.empty();
      }
      if (first.isEmpty()) {
        first =
            "The first out of place is row " + row.y() + ", which holds row " + rightPlace + ".";
      }
    }
    return finding(
        "The rows are right, but in the wrong order. Write them from y = 0 to N-1.",
        first + " That accounts for every pixel",
        comparison);
  }

  private static Optional<Finding> fewRows(PixelComparison comparison) {
    List<WrongRow> wrong = comparison.wrongRows;
    BitSet rows = new BitSet();
    wrong.forEach(row -> rows.set(row.y()));
    int across = comparison.wrongColumns().cardinality();
    boolean blank = wrong.stream().allMatch(WrongRow::blank);
    return few("row", rows, across, blank, comparison);
  }

  private static Optional<Finding> fewColumns(PixelComparison comparison) {
    BitSet columns = comparison.wrongColumns();
    boolean blank = !columns.intersects(comparison.blackColumns());
    return few("column", columns, comparison.wrongRows.size(), blank, comparison);
  }

  /**
   * Every wrong pixel lies in some row, so rows or columns are blamed only if they are blank or
   * have many wrong pixels each.
   */
  private static Optional<Finding> few(
      String noun, BitSet lines, int length, boolean blank, PixelComparison comparison) {
    int count = lines.cardinality();
    boolean lost = blank && comparison.wrong.offered() > 1 && !comparison.blackColumns().isEmpty();
    boolean streaks = length > 8 && length >= 4 * count && comparison.wrong.offered() >= 4L * count;
    if (!lost && !(streaks && count <= Math.max(1, comparison.size / 8))) {
      return Optional.empty();
    }
    String state = blank ? "blank" : "wrong";
    return finding(
        "The picture is right but for some " + state + " " + noun + "s." + REPEAT,
        "%s %s %s: %s. That accounts for every pixel"
            .formatted(
                Phrases.count(count, noun), count == 1 ? "is" : "are", state, list(lines, noun)),
        comparison);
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

  private static Optional<Finding> finding(
      String explanation, String detail, PixelComparison comparison) {
    String ending =
        ": " + comparison.count() + "." + MistakeFinder.smallSizeWarning(comparison.size);
    return Optional.of(new Finding(explanation, detail + ending));
  }
}
