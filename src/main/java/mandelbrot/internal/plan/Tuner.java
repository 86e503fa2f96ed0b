package mandelbrot.internal.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import mandelbrot.internal.variant.Registry;
import mandelbrot.internal.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan by racing the candidates at growing sizes, and dropping those that cannot catch up.
 */
public final class Tuner {
  /** Races variants at one size. */
  public interface Track {
    /** Verifies and times them, {@code runs} times each. */
    Results race(List<Variant> variants, int size, int runs) throws IOException;
  }

  /** Steps of about four, all with a stored digest. */
  private static final List<Integer> SIZES = List.of(200, 1000, 4000, 16000, 64000, 160000);

  /** A candidate is not tried at a size where it is expected to take longer than this. */
  private static final long LONGEST_MICROS = 5_000_000;

  /** Short runs are noisy and cheap, so they are repeated more often. */
  private static final long SHORT_MICROS = 800_000;

  private final Track track;
  private final Machine machine;
  private final List<Failure> failures = new ArrayList<>();
  private final List<Plan.Timing> timings = new ArrayList<>();
  private int reused;

  /** A tuner makes one plan. */
  public Tuner(Track track, Machine machine) {
    this.track = track;
    this.machine = machine;
  }

  /**
   * Times what {@code earlier} does not already tell.
   *
   * @throws CancellationException after Ctrl-C
   */
  public Plan tune(List<Variant> variants, @Nullable Plan earlier) throws IOException {
    if (earlier != null) {
      adopt(earlier);
    }
    List<Variant> candidates = new ArrayList<>(variants);
    NavigableMap<Integer, String> winners = new TreeMap<>();
    for (int size : SIZES) {
      candidates.removeIf(variant -> expected(variant.label(), size) > LONGEST_MICROS);
      if (candidates.isEmpty()) {
        break;
      }
      measure(candidates, size);
      String winner =
          candidates.stream()
              .map(Variant::label)
              .min(Comparator.comparingLong(label -> micros(label, size)))
              .orElseThrow(() -> new IOException("no variant passed verification at N=" + size));
      winners.put(size, winner);
      // One whose work alone outlasts the winner's whole run only falls further behind.
      candidates.removeIf(variant -> growth(variant.label(), size) > micros(winner, size));
      if (candidates.size() == 1) {
        break;
      }
    }
    timings.sort(Comparator.comparingInt(Plan.Timing::size).thenComparingLong(Plan.Timing::micros));
    return new Plan(Plan.conditions(machine), ranges(winners), timings);
  }

  /** The candidates that were wrong or crashed, and so are in no range from that size on. */
  public List<Failure> failures() {
    return failures;
  }

  /** How many timings came from the earlier plan. */
  public int reused() {
    return reused;
  }

  /** Another GPU outdates only the GPU's timings; any other change outdates them all. */
  private void adopt(Plan earlier) {
    Set<String> changed = earlier.differences(machine).keySet();
    if (Set.of("gpu").containsAll(changed)) {
      timings.addAll(earlier.timings());
      timings.removeIf(t -> !changed.isEmpty() && t.variant().equals(Registry.CUDA.label()));
    }
  }

  private void measure(List<Variant> candidates, int size) throws IOException {
    List<Variant> quick = new ArrayList<>();
    List<Variant> slow = new ArrayList<>();
    for (Variant variant : candidates) {
      if (find(variant.label(), size).isPresent()) {
        reused++;
      } else {
        (expected(variant.label(), size) < SHORT_MICROS ? quick : slow).add(variant);
      }
    }
    race(quick, size, 7);
    race(slow, size, 2);
    candidates.removeIf(variant -> find(variant.label(), size).isEmpty());
  }

  private void race(List<Variant> variants, int size, int runs) throws IOException {
    if (variants.isEmpty()) {
      return;
    }
    Results results = track.race(variants, size, runs);
    if (results.interrupted()) {
      throw new CancellationException();
    }
    for (Timed timed : results.timed()) {
      long micros = Math.max(1, Math.round(timed.times().median() * 1e6));
      timings.add(new Plan.Timing(size, timed.entry().program(), micros));
    }
    failures.addAll(results.failures());
  }

  /** The work at this size, if it has grown with the area since the size before. */
  private long expected(String variant, int size) {
    int index = SIZES.indexOf(size);
    if (index == 0) {
      return 0;
    }
    int before = SIZES.get(index - 1);
    return (long) (growth(variant, before) * Math.pow((double) size / before, 2));
  }

  /** The time at this size less the time at the smallest, which is nearly all start-up. */
  private long growth(String variant, int size) {
    return micros(variant, size) - micros(variant, SIZES.get(0));
  }

  private long micros(String variant, int size) {
    return find(variant, size).orElseThrow().micros();
  }

  private Optional<Plan.Timing> find(String variant, int size) {
    return timings.stream()
        .filter(t -> t.size() == size && t.variant().equals(variant))
        .findFirst();
  }

  /** Where the winner changes, the border lies halfway between the sizes, on a log scale. */
  private static List<Plan.Range> ranges(NavigableMap<Integer, String> winners) {
    List<Plan.Range> ranges = new ArrayList<>();
    int first = 1;
    for (Map.Entry<Integer, String> winner : winners.entrySet()) {
      Map.Entry<Integer, String> next = winners.higherEntry(winner.getKey());
      if (next == null) {
        ranges.add(new Plan.Range(first, Plane.MAX_SIZE, winner.getValue()));
      } else if (!next.getValue().equals(winner.getValue())) {
        int last = (int) Math.sqrt((double) winner.getKey() * next.getKey());
        ranges.add(new Plan.Range(first, last, winner.getValue()));
        first = last + 1;
      }
    }
    return ranges;
  }
}
