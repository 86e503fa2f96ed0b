package mandelbrot.internal.compare.results;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A list of races that only grows. Each race is in it once, however often it is added. */
public final class History {
  public static final History EMPTY = new History(List.of(), List.of(), Map.of());

  private final List<Race> races;
  private final List<String> titles;

  /** The places of the races that have each of {@link Race#marks}. */
  private final Map<List<?>, List<Integer>> places;

  private History(List<Race> races, List<String> titles, Map<List<?>, List<Integer>> places) {
    this.races = races;
    this.titles = titles;
    this.places = places;
  }

  /**
   * This history, and after it the races that it lacks. A race that it has keeps its place and its
   * standing, and only takes the newer title.
   */
  public <T> History with(List<T> shown, Function<T, Results> results, Function<T, String> title) {
    History grown =
        new History(new ArrayList<>(races), new ArrayList<>(titles), new HashMap<>(places));
    for (T one : shown) {
      results.apply(one).races().forEach(race -> grown.add(race, title.apply(one)));
    }
    return grown;
  }

  private void add(Race race, String title) {
    int place = placeOf(race).orElse(races.size());
    if (place == races.size()) {
      races.add(race);
      titles.add(title);
    } else if (race.rows().size() > races.get(place).rows().size()) {
      races.set(place, race.withGated(races.get(place).conditions().gated()));
    }
    titles.set(place, title);
    for (List<?> mark : race.marks()) {
      places.merge(
          mark,
          List.of(place),
          (old, added) -> Stream.concat(old.stream(), added.stream()).distinct().toList());
    }
  }

  /** From the first that was saved. */
  public List<Race> races() {
    return Collections.unmodifiableList(races);
  }

  /** The title under which the race at that place was last saved; empty if none. */
  public String title(int place) {
    return titles.get(place);
  }

  /** Its index in {@link #races}, if it is there. */
  public OptionalInt placeOf(Race race) {
    return race.marks().stream()
        .flatMap(mark -> places.getOrDefault(mark, List.of()).stream())
        .mapToInt(place -> place)
        .filter(place -> races.get(place).isSameAs(race))
        .findAny();
  }

  /** Whether both hold the same races, equally whole, in the same order and standing. */
  public boolean holdsTheSameAs(History other) {
    return races.size() == other.races.size()
        && IntStream.range(0, races.size())
            .allMatch(place -> isCopy(races.get(place), other.races.get(place)));
  }

  private static boolean isCopy(Race one, Race other) {
    return one.isSameAs(other)
        && one.rows().size() == other.rows().size()
        && one.conditions().gated() == other.conditions().gated();
  }
}
