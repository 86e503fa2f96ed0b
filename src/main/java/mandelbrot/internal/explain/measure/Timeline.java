package mandelbrot.internal.explain.measure;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.explain.measure.Recording.Life;
import mandelbrot.internal.explain.measure.Recording.Pause;
import mandelbrot.internal.explain.measure.Recording.Sample;
import mandelbrot.internal.explain.measure.Recording.Wait;
import mandelbrot.internal.explain.measure.Site.Activity;
import org.jspecify.annotations.Nullable;

/**
 * Shares out a recorded run's wall time, moment by moment, among whatever held the program up.
 *
 * <ul>
 *   <li>While the collector has stopped all threads, the time is the collector's.
 *   <li>While threads run, they share it. So do workers that sleep or wait for a lock, as far as
 *       cores are free for them: a lock that idles one core of two costs half the time.
 *   <li>While none runs, it is the sleepers'. If none sleeps, the program only lingers.
 * </ul>
 */
final class Timeline {

  /** A thread with less of all samples is no worker, so its sleep does not idle a core. */
  private static final double WORKER_SHARE = 0.02;

  /** What is counted at each moment. */
  private enum State {
    RUNNING,
    LOCKED_OUT,
    WORKER_ASLEEP,
    OTHER_ASLEEP,
    COLLECTING,
    COLLECTING_ON_REQUEST
  }

  /** A stretch of time in one state. */
  private record Span(double start, double end, State state, @Nullable Site site, int count) {}

  /**
   * Recorded seconds, apart by whether a faster run would shorten them.
   *
   * @param active while some thread or the collector ran
   * @param idle while nothing ran
   * @param core those of all cores together
   */
  record Share(double active, double idle, double core) {
    static final Share NONE = new Share(0, 0, 0);

    Share plus(Share other) {
      return new Share(active + other.active, idle + other.idle, core + other.core);
    }

    Share times(double factor) {
      return new Share(factor * active, factor * idle, factor * core);
    }
  }

  private final Recording recording;
  private final int cores;
  private final List<Span> spans = new ArrayList<>();

  /** The moments at which a count changes. Slice i lasts from the i-th to the next. */
  private final double[] moments;

  private final int[][] counts;

  Timeline(Recording recording, int cores) {
    this.recording = recording;
    this.cores = cores;
    addSpans();
    moments =
        DoubleStream.concat(
                DoubleStream.of(0, recording.lastByte(), recording.end()),
                spans.stream().flatMapToDouble(span -> DoubleStream.of(span.start, span.end)))
            .map(this::within)
            .sorted()
            .distinct()
            .toArray();
    counts = new int[State.values().length][moments.length];
    for (Span span : spans) {
      counts(span.state)[slice(span.start)] += span.count;
      counts(span.state)[slice(span.end)] -= span.count;
    }
    Stream.of(counts).forEach(steps -> Arrays.parallelPrefix(steps, Integer::sum));
  }

  private void addSpans() {
    Map<Long, Long> sampled =
        recording.samples().stream().collect(groupingBy(Sample::thread, counting()));
    for (Life thread : recording.threads()) {
      spans.add(new Span(thread.start(), thread.end(), State.RUNNING, null, 1));
    }
    for (Wait wait : recording.waits()) {
      spans.add(new Span(wait.start(), wait.end(), State.RUNNING, null, -1));
      Site site = wait.site();
      if (site != null) {
        boolean worker =
            sampled.getOrDefault(wait.thread(), 0L) > WORKER_SHARE * recording.samples().size();
        State asleep = worker ? State.WORKER_ASLEEP : State.OTHER_ASLEEP;
        spans.add(
            new Span(
                wait.start(),
                wait.end(),
                site.activity() == Activity.SLEEPING ? asleep : State.LOCKED_OUT,
                site,
                1));
      }
    }
    for (Pause pause : recording.pauses()) {
      State state = pause.site() == null ? State.COLLECTING : State.COLLECTING_ON_REQUEST;
      spans.add(new Span(pause.start(), pause.end(), state, pause.site(), 1));
    }
  }

  /** The share of each line that sleeps, waits for a lock or asks for a collection. */
  Map<Site, Share> ofWaits() {
    Map<State, Share[]> sums = new EnumMap<>(State.class);
    Map<Site, Share> shares = new HashMap<>();
    for (Span span : spans) {
      if (span.site != null) {
        Share[] upTo = sums.computeIfAbsent(span.state, this::runningSums);
        shares.merge(
            span.site, upTo[slice(span.end)].plus(upTo[slice(span.start)].times(-1)), Share::plus);
      }
    }
    return shares;
  }

  private Share[] runningSums(State state) {
    Share[] upTo = new Share[moments.length];
    upTo[0] = Share.NONE;
    for (int i = 1; i < upTo.length; i++) {
      upTo[i] = upTo[i - 1].plus(ofOne(state, i - 1));
    }
    return upTo;
  }

  /** The share of each line that was seen running. The samples divide the running threads' time. */
  Map<Site, Share> ofSamples() {
    Map<Site, Share> weights = new HashMap<>();
    Share all = Share.NONE;
    Sampling sampling =
        new Sampling(recording.samples(), one -> count(State.RUNNING, slice(one.time())));
    for (Sample sample : recording.samples()) {
      int slice = slice(sample.time());
      if (sample.time() >= 0 && sample.time() < recording.end()) {
        double running = Math.max(1, count(State.RUNNING, slice));
        double core = sampling.weight(sample, running) * Math.min(1, cores / running);
        Share weight = new Share(core / Math.max(1, slots(slice)), 0, core);
        all = all.plus(weight);
        if (sample.site() != null) {
          weights.merge(sample.site(), weight, Share::plus);
        }
      }
    }
    Share running = total(State.RUNNING);
    Share sum = all;
    weights.replaceAll(
        (site, weight) ->
            new Share(
                running.active * weight.active / sum.active,
                0,
                running.core * weight.core / sum.core));
    return weights;
  }

  /** The collections that allocation caused. */
  Share ofCollector() {
    return total(State.COLLECTING);
  }

  /** All collections. */
  Share ofPauses() {
    return total(State.COLLECTING).plus(total(State.COLLECTING_ON_REQUEST));
  }

  /** The seconds after the last byte in which nothing ran, and no line slept. */
  double lingering() {
    return slices()
        .filter(
            i ->
                moments[i] >= recording.lastByte()
                    && isIdle(i)
                    && count(State.WORKER_ASLEEP, i) + count(State.OTHER_ASLEEP, i) == 0)
        .mapToDouble(this::length)
        .sum();
  }

  /** Of the whole run but its collections. */
  Share total() {
    double idle = slices().filter(this::isIdle).mapToDouble(this::length).sum();
    return new Share(recording.end() - idle - ofPauses().active, idle, total(State.RUNNING).core);
  }

  private Share total(State state) {
    return slices()
        .mapToObj(i -> ofOne(state, i).times(count(state, i)))
        .reduce(Share.NONE, Share::plus);
  }

  /** What each thread or pause in that state gets of a slice. */
  private Share ofOne(State state, int slice) {
    int count = count(state, slice);
    if (count == 0) {
      return Share.NONE;
    }
    double length = length(slice);
    if (isPaused(slice)) {
      State owner =
          count(State.COLLECTING_ON_REQUEST, slice) > 0
              ? State.COLLECTING_ON_REQUEST
              : State.COLLECTING;
      return state == owner ? new Share(length / count, 0, length / count) : Share.NONE;
    }
    if (isIdle(slice)) {
      State owner =
          count(State.WORKER_ASLEEP, slice) > 0 ? State.WORKER_ASLEEP : State.OTHER_ASLEEP;
      return state == owner ? new Share(0, length / count, 0) : Share.NONE;
    }
    double busy = Math.min(cores, count(State.RUNNING, slice));
    double slots = slots(slice);
    return switch (state) {
      case RUNNING -> new Share(length * busy / slots / count, 0, length * busy / count);
      case LOCKED_OUT, WORKER_ASLEEP ->
          new Share(length * (slots - busy) / slots / heldUp(slice), 0, 0);
      default -> Share.NONE;
    };
  }

  /** The cores that threads use, or would use if they were not held up. */
  private int slots(int slice) {
    return Math.min(cores, count(State.RUNNING, slice) + heldUp(slice));
  }

  private int heldUp(int slice) {
    return count(State.LOCKED_OUT, slice) + count(State.WORKER_ASLEEP, slice);
  }

  private boolean isPaused(int slice) {
    return count(State.COLLECTING, slice) + count(State.COLLECTING_ON_REQUEST, slice) > 0;
  }

  private boolean isIdle(int slice) {
    return count(State.RUNNING, slice) == 0 && !isPaused(slice);
  }

  private int count(State state, int slice) {
    return Math.max(0, counts(state)[slice]);
  }

  @SuppressWarnings("EnumOrdinal") // The array is made from the same values.
  private int[] counts(State state) {
    return counts[state.ordinal()];
  }

  private IntStream slices() {
    return IntStream.range(0, moments.length - 1);
  }

  private double length(int slice) {
    return moments[slice + 1] - moments[slice];
  }

  private int slice(double time) {
    int found = Arrays.binarySearch(moments, within(time));
    return found >= 0 ? found : -found - 2;
  }

  private double within(double time) {
    return Math.max(0, Math.min(recording.end(), time));
  }
}
