package mandelbrot.internal.compare.race;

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
import java.util.function.ToLongFunction;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.render.variant.Plan;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Makes a plan: races the candidates at growing sizes, and drops those that cannot catch up. */
public final class Tuner {
  /** Races variants at one size. */
  public interface Racer {
    /** Verifies and times them, {@code runs} times each. */
    Results race(List<Variant> variants, int size, int runs) throws IOException;
  }

  /** Steps of about four, all with a stored digest. */
  private static final List<Integer> SIZES = List.of(200, 1000, 4000, 16000, 64000, 160000);

  /** A candidate is not tried at a size where it is expected to take longer than this. */
  private static final long LONGEST_MICROS = 5_000_000;

  /** Short runs are noisy and cheap, so they are repeated more often. */
  private static final long SHORT_MICROS = 800_000;

  private final Racer racer;
  private final Machine machine;
  private final Settings settings;
  private final List<Failed> failures = new ArrayList<>();
  private final List<Plan.Timing> timings = new ArrayList<>();
  private int reused;

  /** A tuner makes one plan. */
  public Tuner(Racer racer, Machine machine, Settings settings) {
    this.settings = settings;
    this.racer = racer;
    this.machine = machine;
  }

  /**
   * Makes the plan, timing only what the {@code earlier} plan has no valid timing for.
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
      Variant favourite = least(candidates, size, variant -> expected(variant, size));
      candidates.removeIf(variant -> expected(variant, size) > LONGEST_MICROS);
      if (candidates.isEmpty()) {
        winners.put(size, favourite.label());
        break;
      }
      measure(candidates, size);
      Variant winner = least(candidates, size, variant -> micros(variant, size));
      winners.put(size, winner.label());
      // A variant can never catch up if its time less start-up exceeds the winner's whole time, and
      // grows at least as fast.
      candidates.removeIf(
          variant ->
              workMicros(variant, size) > micros(winner, size) && power(variant) >= power(winner));
      if (candidates.size() == 1) {
        break;
      }
    }
    timings.sort(Comparator.comparingInt(Plan.Timing::size).thenComparingLong(Plan.Timing::micros));
    return new Plan(Plan.conditions(machine), ranges(winners), timings);
  }

  /** The candidates that were wrong or crashed, and so are in no range from that size on. */
  public List<Failed> failures() {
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
      timings.removeIf(t -> !changed.isEmpty() && t.variant().startsWith(Registry.CUDA.label()));
    }
  }

  private void measure(List<Variant> candidates, int size) throws IOException {
    List<Variant> quick = new ArrayList<>();
    List<Variant> slow = new ArrayList<>();
    for (Variant variant : candidates) {
      if (find(variant, size).isPresent()) {
        reused++;
      } else {
        (expected(variant, size) < SHORT_MICROS ? quick : slow).add(variant);
      }
    }
    race(quick, size, 7);
    race(slow, size, 2);
    candidates.removeIf(variant -> find(variant, size).isEmpty());
  }

  private void race(List<Variant> variants, int size, int runs) throws IOException {
    if (variants.isEmpty()) {
      return;
    }
    Results results = racer.race(variants, size, runs);
    if (results.interrupted()) {
      throw new CancellationException();
    }
    for (Timed timed : results.timed()) {
      long micros = Math.max(1, Math.round(timed.median() * 1e6));
      variants.stream()
          .filter(variant -> variant.label().equals(timed.entry().program()))
          .forEach(variant -> timings.add(new Plan.Timing(size, key(variant), micros)));
    }
    failures.addAll(results.failures());
  }

  private static Variant least(List<Variant> candidates, int size, ToLongFunction<Variant> micros)
      throws IOException {
    return candidates.stream()
        .min(Comparator.comparingLong(micros))
        .orElseThrow(() -> new IOException("no variant passed verification at N=" + size));
  }

  /** What its timings are stored under: its name, and any setting that would change them. */
  private String key(Variant variant) {
    if (variant.needs().contains(Source.CUDA) && settings.device() != 0) {
      return variant.label() + ":" + settings.device();
    }
    if (variant.category() != Category.SHORTCUTS) {
      return variant.label();
    }
    return variant.label()
        + (!settings.allows(Source.SIMD)
            ? ":-simd"
            : !settings.allows(Source.MACHINE_CODE) ? ":-machine-code" : "");
  }

  /** The power of the size by which work grows: the area's, or with shortcuts the boundary's. */
  private static double power(Variant variant) {
    return variant.category() == Category.SHORTCUTS ? 1.5 : 2;
  }

  /** The microseconds of work at this size, extrapolated from the size before. */
  private long expected(Variant variant, int size) {
    int index = SIZES.indexOf(size);
    if (index == 0) {
      return 0;
    }
    int before = SIZES.get(index - 1);
    return (long) (workMicros(variant, before) * Math.pow((double) size / before, power(variant)));
  }

  /** The time at this size less the time at the smallest, which is nearly all start-up. */
  private long workMicros(Variant variant, int size) {
    return micros(variant, size) - micros(variant, SIZES.get(0));
  }

  private long micros(Variant variant, int size) {
    return find(variant, size).orElseThrow().micros();
  }

  private Optional<Plan.Timing> find(Variant variant, int size) {
    return timings.stream()
        .filter(t -> t.size() == size && t.variant().equals(key(variant)))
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
