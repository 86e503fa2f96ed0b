package mandelbrot.internal.compare.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurnsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 12, 25})
  void inACycleEachFollowsEachAndHasEachPlaceEquallyOften(int count) {
    List<Integer> entries = IntStream.range(0, count).boxed().toList();
    Map<List<Integer>, Integer> follows = new HashMap<>();
    Map<List<Integer>, Integer> places = new HashMap<>();
    int previous = Turns.inRound(-1, entries).get(count - 1);
    for (int round = 0; round < 2 * count; round++) {
      List<Integer> order = Turns.inRound(round, entries);
      assertThat(order).containsExactlyInAnyOrderElementsOf(entries);
      for (int entry : order) {
        follows.merge(List.of(previous, entry), 1, Integer::sum);
        places.merge(List.of(order.indexOf(entry), entry), 1, Integer::sum);
        previous = entry;
      }
    }
    assertThat(follows.values()).hasSize(count * count).containsOnly(2);
    assertThat(places.values()).hasSize(count * count).containsOnly(2);
  }
}
