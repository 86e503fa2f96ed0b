package mandelbrot.internal.compare.race;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The order within each round. A run can slow the next one, by heat or by what it leaves in a
 * cache, so merely rotating the order would always burden the same follower.
 *
 * <p>For k entries, the order repeats after 2k rounds. In those, each entry follows each other
 * entry twice, follows itself twice across the end of a round, and has every place twice. It is
 * Williams's design, with each round starting where the last one ended.
 */
final class Turns {
  private Turns() {}

  /**
   * Those entries, in their order for that round. Round 0 starts with the last of them, which the
   * checks before it end with.
   */
  static <T> List<T> inRound(int round, List<T> entries) {
    int count = entries.size();
    int phase = Math.floorMod(round, Math.max(1, 2 * count));
    // The second half of the cycle is the first half backwards.
    boolean back = phase >= count;
    int start = back ? 2 * count - 1 - phase : phase;
    return IntStream.range(0, count)
        .mapToObj(
            turn -> entries.get(count - 1 - index(start, back ? count - 1 - turn : turn, count)))
        .toList();
  }

  /** For the round that begins with entry {@code start}, and ends with the entry after it. */
  private static int index(int start, int turn, int count) {
    // 0, 1, -1, 2, -2 and so on: each step has another length.
    int zigzag = turn % 2 == 1 ? (turn + 1) / 2 : -turn / 2;
    if (count % 2 == 1) {
      return Math.floorMod(start + 2 * zigzag, count);
    }
    // The zigzag ends halfway round, so the entries are seated with neighbours opposite.
    int seat = Math.floorMod(start / 2 + zigzag, count);
    return (2 * seat % count + 2 * seat / count + start % 2) % count;
  }
}
