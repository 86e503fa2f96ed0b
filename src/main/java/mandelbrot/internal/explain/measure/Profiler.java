package mandelbrot.internal.explain.measure;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.explain.measure.Profile.Cost;
import mandelbrot.internal.explain.measure.Recording.Allocation;
import mandelbrot.internal.explain.measure.Recording.Life;
import mandelbrot.internal.explain.measure.Recording.Sample;
import mandelbrot.internal.explain.measure.Site.Activity;
import mandelbrot.internal.explain.measure.Timeline.Share;
import mandelbrot.internal.process.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Makes a profile from a recording. The recorder slows a program, and so does other load, so the
 * recording gives only the shares, and an unrecorded run the totals.
 */
final class Profiler {
  /** A raster takes an eighth of a byte for a pixel. So many mean objects in the inner loop. */
  private static final int HEAVY_BYTES_A_PIXEL = 16;

  /** A line with this share of heavy allocation is said to allocate. */
  private static final double ALLOCATING_SHARE = 0.1;

  /** A thread that ran for less of the threads' mean is no worker. The main one also starts up. */
  private static final double WORKER_SHARE = 0.05, MAIN_SHARE = 0.5;

  /** What any JVM spends in the system. */
  private static final double USUAL_SYSTEM_SECONDS = 0.03;

  private final Recording recording;
  private final Timeline timeline;
  private final Share total;

  /** What a recorded second is worth, while something runs and while nothing does. */
  private final double activeScale;

  private final double idleScale;
  private final double pauseScale;
  private final double seconds;

  /** On a busy machine a write also waits for its reader, so only system time vouches for it. */
  private final double mostWriting;

  /** For that unrecorded run, on a machine that was busy or not. */
  Profiler(Recording recording, Evidence.Run run, int cores, boolean busy) {
    this.recording = recording;
    timeline = new Timeline(recording, cores);
    total = timeline.total();
    double recordedPauses = timeline.ofPauses().active();
    double paused = run.paused();
    double rest = Math.max(1e-6, run.seconds() - run.main() - paused);
    double idle = Math.min(rest, total.idle());
    double active = rest - idle;
    double slowdown = 1;
    Usage.Resources used = run.usage().resources();
    if (used != null && total.core() > 0) {
      // As long as its CPU time takes on as many cores as it keeps busy.
      double byCpu = Math.max(1e-6, used.cpuSeconds() - run.main()) * total.active() / total.core();
      if (busy) {
        slowdown = Math.max(1, (active + paused) / byCpu);
        active /= slowdown;
      } else if (idle > rest / 2) {
        // A program that polls sleeps for longer when it works faster.
        active = Math.min(rest, Math.max(active, Math.min(byCpu, total.active())));
        idle = rest - active;
      }
    }
    mostWriting =
        busy && used != null
            ? 2 * Math.max(0, used.systemSeconds() - USUAL_SYSTEM_SECONDS)
            : Double.MAX_VALUE;
    activeScale = total.active() > 0 ? active / total.active() : 0;
    idleScale = total.idle() > 0 ? idle / total.idle() : 0;
    pauseScale = recordedPauses > 0 ? paused / slowdown / recordedPauses : 0;
    seconds = (run.main() + paused) / slowdown + active + idle;
  }

  /** For a picture of that size. */
  Profile profile(int size) {
    Map<Line, Double> allocated = lastingAllocations();
    double bytes = sum(allocated.values());
    boolean heavy = bytes > (double) HEAVY_BYTES_A_PIXEL * size * size;
    Map<Site, Share> shares = new HashMap<>(timeline.ofWaits());
    timeline
        .ofSamples()
        .forEach(
            (site, share) -> {
              boolean allocates =
                  heavy
                      && site.activity() == Activity.COMPUTING
                      && allocated.getOrDefault(site.line(), 0.0) > ALLOCATING_SHARE * bytes;
              shares.merge(allocates ? site.doing(Activity.ALLOCATING) : site, share, Share::plus);
            });
    Share collector = timeline.ofCollector();
    allocated.forEach(
        (line, own) ->
            shares.put(
                new Site(line, Activity.COLLECTING, "", false),
                collector.times(own / Math.max(1, bytes))));
    List<Cost> costs = new ArrayList<>();
    shares.forEach((site, share) -> costs.add(cost(site, share)));
    costs.sort(Comparator.comparingDouble(Cost::seconds).reversed());
    return new Profile(
        seconds,
        costs,
        timeline.lingering() * idleScale,
        lastThread(),
        recording.waits().stream().filter(Recording.Wait::isForLock).count(),
        workers(),
        total.active() > 0 ? total.core() / total.active() : 0,
        heavy ? bytes : 0,
        recording.allocations().stream()
                .mapToDouble(one -> one.vector() ? one.bytes() : -one.bytes())
                .sum()
            > 0,
        innerLoop());
  }

  private Cost cost(Site site, Share share) {
    double scale = site.activity() == Activity.COLLECTING ? pauseScale : activeScale;
    double wall = share.active() * scale + share.idle() * idleScale;
    return new Cost(
        site,
        site.activity() == Activity.WRITING ? Math.min(wall, mostWriting) : wall,
        share.core() * scale);
  }

  /** The Vector API counts by the last third of the run, when it should have been compiled. */
  private Map<Line, Double> lastingAllocations() {
    Map<Line, Double> bytes = new HashMap<>();
    for (Allocation one : recording.allocations()) {
      double weight = !one.vector() ? 1 : one.time() > recording.lastByte() * 2 / 3 ? 3 : 0;
      bytes.merge(one.line(), weight * one.bytes(), Double::sum);
    }
    return bytes;
  }

  private Profile.@Nullable LastThread lastThread() {
    return recording.threads().stream()
        .max(Comparator.comparingDouble(Life::end))
        .filter(thread -> !thread.isMain())
        .map(thread -> new Profile.LastThread(thread.name(), thread.origin()))
        .orElse(null);
  }

  /** A thread that was kept from working by a lock counts too. */
  private List<Double> workers() {
    Map<Long, Double> ran = new HashMap<>();
    Map<Long, Double> wanted = new HashMap<>();
    for (Life thread : recording.threads()) {
      ran.put(thread.id(), within(thread.start(), thread.end()));
    }
    for (Recording.Wait wait : recording.waits()) {
      ran.merge(wait.thread(), -within(wait.start(), wait.end()), Double::sum);
      if (wait.isForLock()) {
        wanted.merge(wait.thread(), within(wait.start(), wait.end()), Double::sum);
      }
    }
    ran.forEach((thread, seconds) -> wanted.merge(thread, seconds, Double::sum));
    double unpaused =
        total.active() / Math.max(1e-9, total.active() + timeline.ofPauses().active());
    double mean = sum(wanted.values()) / Math.max(1, wanted.size());
    return recording.threads().stream()
        .filter(
            one ->
                wanted.getOrDefault(one.id(), 0.0)
                    >= mean * (one.isMain() ? MAIN_SHARE : WORKER_SHARE))
        .map(one -> Math.max(0, ran.getOrDefault(one.id(), 0.0)) * activeScale * unpaused)
        .sorted()
        .toList();
  }

  private double within(double start, double end) {
    return Math.max(0, Math.min(recording.end(), end) - Math.max(0, start));
  }

  private List<String> innerLoop() {
    return recording.samples().stream()
        .filter(
            sample ->
                sample.site() != null
                    && sample.site().activity() != Activity.WRITING
                    && !sample.site().beforeMain())
        .collect(groupingBy(Sample::methods, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(List.of());
  }

  private static double sum(Collection<Double> values) {
    return values.stream().mapToDouble(value -> value).sum();
  }
}
