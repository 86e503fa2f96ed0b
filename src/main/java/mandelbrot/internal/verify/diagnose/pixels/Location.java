package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import mandelbrot.internal.verify.diagnose.pixels.PixelComparison.WrongRow;

/** Says where wrong pixels lie, and not why. Rows and columns are judged on all pixels. */
record Location(PixelComparison comparison) {
  /** Of the rows or columns that are wrong, this many runs are listed. */
  private static final int LISTED = 8;

  /** This many wrong pixels decide whether they lie along the set's boundary. */
  private static final int LOOKED_AT = 500;

  Finding finding() {
    return rowOrder()
        .or(this::fewLines)
        .filter(lines -> comparison.isWorthExplaining())
        .orElseGet(this::scattered);
  }

  /** Holds only if each of the right rows is there exactly once. */
  Optional<Finding> rowOrder() {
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
    return Optional.of(Fault.ROW_ORDER.found(first + accounting()));
  }

  private Optional<Finding> fewLines() {
    BitSet rows = new BitSet();
    comparison.wrongRows.forEach(row -> rows.set(row.y()));
    BitSet columns = comparison.wrongColumns();
    boolean blankRows = comparison.wrongRows.stream().allMatch(WrongRow::blank);
    boolean blankColumns = !columns.intersects(comparison.blackColumns());
    return few("row", rows, columns.cardinality(), blankRows)
        .or(() -> few("column", columns, rows.cardinality(), blankColumns));
  }

  /**
   * Every wrong pixel lies in some row, so rows or columns are blamed only if they are blank or
   * have many wrong pixels each.
   */
  private Optional<Finding> few(String noun, BitSet lines, int length, boolean blank) {
    int count = lines.cardinality();
    boolean lost = blank && comparison.wrong.offered() > 1 && !comparison.blackColumns().isEmpty();
    boolean streaks = length > 8 && length >= 4 * count && comparison.wrong.offered() >= 4L * count;
    if (!lost && !(streaks && count <= Math.max(1, comparison.size / 8))) {
      return Optional.empty();
    }
    String state = blank ? "blank" : "wrong";
    String are = count == 1 ? "is" : "are";
    String detail =
        "%s %s %s: %s.".formatted(Phrases.count(count, noun), are, state, list(lines, noun));
    return Optional.of(Fault.FEW_LINES.with(state, noun).detailed(detail + accounting()));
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

  private String accounting() {
    return " That accounts for every pixel: " + comparison.countAndCaution();
  }

  private Finding scattered() {
    BitSet columns = comparison.wrongColumns();
    int left = columns.nextSetBit(0);
    int right = columns.length() - 1;
    int top = comparison.wrongRows.get(0).y();
    int bottom = comparison.wrongRows.get(comparison.wrongRows.size() - 1).y();
    String within = ", within x = %s to %s and y = %s to %s.".formatted(left, right, top, bottom);
    List<String> details = new ArrayList<>(comparison.examples);
    details.add(0, comparison.count() + (comparison.hasManyWrongPixels() ? within : "."));
    long area = (right - left + 1L) * (bottom - top + 1);
    return where(area).detailed(details.toArray(String[]::new));
  }

  private Finding where(long area) {
    if (comparison.isSmall()) {
      return Fault.TOO_SMALL.found();
    }
    if (comparison.isOneColour()) {
      return Fault.ONE_COLOUR.with(comparison.blackColumns().isEmpty() ? "white" : "black");
    }
    if (!comparison.hasManyWrongPixels()) {
      return Fault.UNEXPLAINED.with("in a few places");
    }
    if (4 * area <= comparison.pixels()) {
      return Fault.UNEXPLAINED.with("in one area");
    }
    int looked = Math.min(LOOKED_AT, comparison.wrong.kept());
    LongStream pixels = IntStream.range(0, looked).mapToLong(comparison.wrong::get);
    long near = pixels.filter(this::isNearBoundary).count();
    return Fault.UNEXPLAINED.with(
        10 * near >= 9L * looked ? "along the set's boundary" : "everywhere");
  }

  /** Either its orbit is slow to escape, or the set has both colours close by. */
  private boolean isNearBoundary(long pixel) {
    int size = comparison.size;
    double cr = Plane.real(PixelSample.x(pixel), size);
    double ci = Plane.imaginary(PixelSample.y(pixel), size);
    int escape = Algorithm.RIGHT.loop().escape(cr, ci, Plane.STEPS);
    if (escape <= Plane.STEPS && escape > 12) {
      return true;
    }
    double reach = Math.max(0.02, 4.0 / size);
    boolean black = escape > Plane.STEPS;
    return IntStream.range(0, 9)
        .anyMatch(k -> Plane.isBlack(cr + (k % 3 - 1) * reach, ci + (k / 3 - 1) * reach) != black);
  }
}
