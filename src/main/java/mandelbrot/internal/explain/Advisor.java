package mandelbrot.internal.explain;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.explain.Advice.Cause;
import mandelbrot.internal.explain.measure.Evidence;
import mandelbrot.internal.explain.measure.Line;
import mandelbrot.internal.explain.measure.Profile;
import mandelbrot.internal.explain.measure.Profile.Cost;
import mandelbrot.internal.explain.measure.Site;
import mandelbrot.internal.explain.measure.Site.Activity;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;

/** Finds the changes that would save most. Each rests on recorded events or on a rival's time. */
final class Advisor {
  private static final int MOST = 3;

  /** A change must save this share of the time, and these seconds, to stand out from the noise. */
  private static final double LEAST_SHARE = 0.1, LEAST_SECONDS = 0.03;

  /** A kernel is slower than a rival, of which there were only a few runs, beyond this factor. */
  private static final double CLEARLY = 1.5;

  /** Allocating a byte took less than this wherever we measured, so it explains no more time. */
  private static final double SECONDS_A_BYTE = 0.6e-9;

  /** Threads mostly spin for a lock that is held briefly, so this many waits mean far more. */
  private static final int CONTENDED_WAITS = 25;

  /**
   * Samples miss what a call does inside the JVM, and how it slows the instructions around it. So a
   * call with this share of the time may cost far more.
   */
  private static final double SUSPECT_SHARE = 0.02;

  /** Other load does not make one thread run this many times as long as another with equal work. */
  private static final int BEYOND_LOAD = 3;

  /** Threads never use all of every core. */
  private static final double EFFICIENCY = 0.92;

  /**
   * The CPU seconds that SIMD takes to warm up without the launcher's hints, as in src/solutions.
   */
  private static final double SIMD_WARM_UP = 0.15;

  private static final Variant PLAIN = Registry.SINGLE_THREADED;

  private final Evidence evidence;
  private final Evidence.Inside inside;
  private final Profile profile;

  /** The program's own arithmetic, with any allocating in it; and that with its calls. */
  private final List<Cost> kernel, work;

  private final List<Advice> faults = new ArrayList<>();

  private Advisor(Evidence evidence, Evidence.Inside inside) {
    this.evidence = evidence;
    this.inside = inside;
    profile = inside.profile();
    kernel = inMain(Activity.COMPUTING, Activity.ALLOCATING);
    work = inMain(Activity.COMPUTING, Activity.ALLOCATING, Activity.CALLING);
  }

  /** The best first, but every fault before the advice to use SIMD. None without a recording. */
  static List<Advice> advise(Evidence evidence) {
    Evidence.Inside inside = evidence.inside();
    return inside == null || evidence.run().isTooShort()
        ? List.of()
        : new Advisor(evidence, inside).all();
  }

  private List<Advice> all() {
    blame(Cause.SLEEP, profile.of(Activity.SLEEPING), 0);
    blame(Cause.SMALL_WRITES, profile.of(Activity.WRITING), 0);
    blame(Cause.SYSTEM_GC, collecting(Site.SYSTEM_GC), 0);
    // A program may do all its drawing in its initialiser.
    if (!kernel.isEmpty()) {
      blame(
          Cause.STATIC_INITIALISER,
          profile.beforeMain().stream().filter(cost -> cost.coreSeconds() > 0).toList(),
          0);
    }
    lingering();
    slowKernel();
    idleCores();
    faults.sort(Comparator.comparingDouble(Advice::seconds).reversed());
    return Stream.concat(faults.stream(), simd().stream())
        .filter(this::matters)
        .limit(MOST)
        .toList();
  }

  private boolean matters(Advice advice) {
    return advice.seconds() >= Math.max(LEAST_SECONDS, LEAST_SHARE * profile.seconds());
  }

  /** Those costs would go, and so many seconds more. The largest stands for them. */
  private void blame(Cause cause, List<Cost> costs, double more) {
    if (!costs.isEmpty()) {
      Site site = costs.get(0).site();
      faults.add(new Advice(cause, site.line(), site.callee(), seconds(costs) + more));
    }
  }

  private void lingering() {
    Profile.LastThread last = profile.lastThread();
    if (last != null) {
      String origin =
          last.origin() == null ? "" : ", started at " + inside.sources().name(last.origin()) + ",";
      faults.add(
          new Advice(
              Cause.LINGER, null, "the thread " + last.name() + origin, profile.lingering()));
    }
  }

  /**
   * What all the work takes beyond the plain loop's CPU time goes to the first cause for which the
   * recording has evidence. Samples cannot show all of that: they land on the lines around.
   */
  private void slowKernel() {
    // Java 17's visible Math.pow allocates, though the one that really runs does not.
    List<Line> slowed =
        inMain(Activity.CALLING).stream()
            .map(Cost::site)
            .filter(Site::isSlowedToBeSeen)
            .map(Site::line)
            .toList();
    List<Cost> garbage =
        collecting("").stream().filter(cost -> !slowed.contains(cost.site().line())).toList();
    Line allocator = garbage.isEmpty() ? null : garbage.get(0).site().line();
    Collection<List<Cost>> calls = callsByLine();
    // Boxing and the like allocate within calls, and go with the objects.
    List<Cost> boxing =
        calls.stream()
            .filter(
                own -> profile.allocatedBytes() > 0 && own.get(0).site().line().equals(allocator))
            .findAny()
            .orElse(List.of());
    double allocating = allocation(garbage, boxing);
    double rest =
        coreSeconds(kernel) > CLEARLY * drawing(PLAIN)
            ? Math.max(0, savingAs(drawing(PLAIN)) - allocating)
            : 0;
    boolean contended = profile.lockWaits() >= CONTENDED_WAITS;
    blame(Cause.LOCK, profile.of(Activity.WAITING_FOR_LOCK), contended ? rest : 0);
    rest = contended ? 0 : rest;
    for (List<Cost> own : calls) {
      boolean suspect = seconds(own) > SUSPECT_SHARE * profile.seconds();
      if (!own.equals(boxing)) {
        blame(Cause.SLOW_CALL, own, (suspect ? rest : 0) - hiddenBy(own));
      }
      rest = suspect ? 0 : rest;
    }
    if (inside.compiled() == null && !profile.innerLoop().isEmpty()) {
      faults.add(new Advice(Cause.NOT_OPTIMISED, null, profile.innerLoop().get(0), rest));
    } else if (rest > allocating) {
      String times = Figure.of(coreSeconds(kernel) / drawing(PLAIN)).toString();
      faults.add(new Advice(Cause.MORE_WORK, kernel.get(0).site().line(), times, rest));
    }
  }

  /** Blames the line that allocates most, and returns the kernel's seconds that this explains. */
  private double allocation(List<Cost> garbage, List<Cost> boxing) {
    double bytes = profile.allocatedBytes();
    double inKernel = savingAs(drawing(profile.allocatesVectors() ? Registry.VECTOR : PLAIN));
    if (seconds(boxing) <= SUSPECT_SHARE * profile.seconds()) {
      inKernel = Math.min(inKernel, wallTime(bytes * SECONDS_A_BYTE));
    }
    if (!garbage.isEmpty()) {
      String amount =
          bytes > 0
              ? Figure.mebibytes(bytes / (1 << 20)) + " in all"
              : "which keeps the collector busy";
      double inCalls = boxing.isEmpty() ? 0 : seconds(boxing) - hiddenBy(boxing);
      faults.add(
          new Advice(
              Cause.ALLOCATION,
              garbage.get(0).site().line(),
              amount,
              inKernel + inCalls + seconds(garbage)));
    }
    return inKernel;
  }

  /**
   * A slow call in the inner loop hides the loop's own time, which stays when the call goes. So
   * where all the work takes far longer than the plain loop, only that excess is promised.
   */
  private double hiddenBy(List<Cost> calls) {
    double excess = Math.max(0, seconds(work) * (1 - drawing(PLAIN) / coreSeconds(work)));
    boolean hides = excess > seconds(calls) / 3 || calls.get(0).site().isSlowedToBeSeen();
    return hides ? Math.max(0, seconds(calls) - excess) : 0;
  }

  /** Work that ran on fewer cores than there are, while no lock or sleep held a thread up. */
  private void idleCores() {
    double usable = evidence.cores() * EFFICIENCY;
    ToDoubleFunction<Cost> waste =
        cost -> Math.max(0, cost.seconds() - cost.coreSeconds() / usable);
    // What is too slow to keep need not be shared out.
    List<Cost> kept = work.stream().filter(cost -> !isBlamed(cost)).toList();
    Cost worst = kept.stream().max(Comparator.comparingDouble(waste)).orElse(null);
    if (worst == null || evidence.cores() == 1) {
      return;
    }
    // The JIT has a use for a free core until it is done.
    double warmingUp =
        evidence.isBusy() || inside.compiled() == null
            ? 0
            : Math.min(inside.compiled() - evidence.run().main(), SIMD_WARM_UP);
    double wasted = kept.stream().mapToDouble(waste).sum() - warmingUp * (1 - 1 / usable);
    if (profile.workers().size() <= 1) {
      faults.add(new Advice(Cause.ONE_THREAD, null, "all " + evidence.cores() + " cores", wasted));
    } else if (!evidence.isBusy()
        || Collections.max(profile.workers()) > BEYOND_LOAD * Collections.min(profile.workers())) {
      faults.add(new Advice(Cause.IDLE_CORES, worst.site().line(), "", wasted));
    }
  }

  private boolean isBlamed(Cost cost) {
    return cost.site().activity() == Activity.CALLING
        && faults.stream().anyMatch(one -> cost.site().line().equals(one.line()) && matters(one));
  }

  /** What the kernel takes beyond the plain loop is another change's to save. */
  private Optional<Advice> simd() {
    Variant stage = Registry.AUTO_VECTORISED;
    double saving = savingAs(drawing(stage) + SIMD_WARM_UP) - savingAs(drawing(PLAIN));
    return coreSeconds(kernel) > CLEARLY * drawing(stage) && !profile.allocatesVectors()
        ? Optional.of(new Advice(Cause.SIMD, null, stage.label(), saving))
        : Optional.empty();
  }

  /** If the kernel took only so much CPU time, on as many cores as it uses now. */
  private double savingAs(double cpuSeconds) {
    return wallTime(Math.max(0, coreSeconds(kernel) - cpuSeconds));
  }

  /** The wall time that so much of the kernel's CPU time takes. */
  private double wallTime(double cpuSeconds) {
    return cpuSeconds * seconds(kernel) / Math.max(1e-9, coreSeconds(kernel));
  }

  /** A rival's CPU time without a JVM's start; endless if it was not measured. */
  private double drawing(Variant variant) {
    // On a busy machine the start took longer than its CPU time, but no rival is all start.
    double least =
        evidence.rivals().stream().mapToDouble(Evidence.Rival::cpuSeconds).min().orElse(0);
    double start = Math.min(evidence.run().main(), least / 2);
    return evidence
        .rival(variant)
        .map(rival -> rival.cpuSeconds() - start)
        .orElse(Double.POSITIVE_INFINITY);
  }

  private List<Cost> inMain(Activity... activities) {
    return profile.of(activities).stream().filter(cost -> !cost.site().beforeMain()).toList();
  }

  private List<Cost> collecting(String callee) {
    return profile.of(Activity.COLLECTING).stream()
        .filter(cost -> cost.site().callee().equals(callee))
        .toList();
  }

  /** From the line whose calls cost most. */
  private List<List<Cost>> callsByLine() {
    return inMain(Activity.CALLING).stream()
        .collect(groupingBy(cost -> cost.site().line()))
        .values()
        .stream()
        .sorted(Comparator.comparingDouble(own -> -seconds(own)))
        .toList();
  }

  private static double seconds(List<Cost> costs) {
    return costs.stream().mapToDouble(Cost::seconds).sum();
  }

  private static double coreSeconds(List<Cost> costs) {
    return costs.stream().mapToDouble(Cost::coreSeconds).sum();
  }
}
