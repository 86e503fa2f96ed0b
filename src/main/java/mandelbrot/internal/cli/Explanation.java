package mandelbrot.internal.cli;

import static java.util.Comparator.reverseOrder;
import static java.util.Map.Entry.comparingByValue;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * Where one entry's time goes, and which change would gain most. Every sentence follows from these
 * results, of which a null one was not measured.
 *
 * @param whole its whole process
 * @param tiny the same with next to nothing to draw
 * @param bareStart the same for the plain loop, which shows what any JVM takes to start
 * @param warm one render in a warm JVM
 * @param oneCore on one core: warm if {@code warm} was timed, and else the whole process
 * @param stages the {@link #STAGES} that can run, warm and on one core
 */
record Explanation(
    Result whole,
    Result tiny,
    @Nullable Result bareStart,
    @Nullable Result warm,
    @Nullable Result oneCore,
    List<Result> stages,
    int cores) {
  /** The tour's stages under game rules, as far as they differ on one core. */
  static final List<Variant> STAGES =
      List.of(
          Registry.SINGLE_THREADED,
          Registry.UNROLLED_DOUBLES,
          Registry.AUTO_VECTORISED,
          Registry.VECTOR,
          Registry.MACHINE_CODE);

  /** Times from different races differ by this share for no reason. */
  private static final double DRIFT = 0.15;

  /** A raster takes an eighth of a byte a pixel. So many mean objects in the inner loop. */
  private static final int HEAVY_ALLOCATION = 50;

  /** A change, its section in docs/slow.md, and about how many seconds it would save. */
  private record Gain(String advice, String section, double seconds) {}

  /** One screen of text. For an entry that failed, its diagnosis and no figures. */
  String text(Screen screen) {
    List<String> lines = new ArrayList<>();
    if (whole instanceof Failed failed) {
      lines.add(whole.entry().program() + ": " + failed.status());
      lines.addAll(failed.diagnosis());
    } else {
      lines.addAll(parts(screen));
      lines.add("");
      lines.addAll(standing(screen));
      lines.add("");
      lines.add(advice());
    }
    return lines.stream()
        .flatMap(line -> Printable.wrap(screen.safe(line), screen.columns()).stream())
        .collect(joining("\n"));
  }

  private List<String> parts(Screen screen) {
    Map<String, Double> parts = new LinkedHashMap<>();
    List<String> limits = new ArrayList<>();
    if (tiny instanceof Failed failed) {
      limits.add("Its start is not timed apart, since it fails at N = 8: " + failed.status() + ".");
    } else {
      parts.put("starting", start());
    }
    if (warm instanceof Timed) {
      parts.put(tiny instanceof Timed ? "warming up" : "start and warm-up", warming());
      parts.put("rendering", rendering());
    } else {
      parts.put("the rest", rendering());
      limits.add(
          warm instanceof Failed failed
              ? "It has no warm time. " + failed.diagnosis().stream().limit(2).collect(joining(" "))
              : "It has no warm time, which JMH gives only for Java programs and named variants.");
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s takes %s at %s:"
            .formatted(
                whole.entry().program(), Figure.seconds(seconds(whole)), whole.entry().place()));
    // The start is measured by itself. The other parts are differences, or come from another race.
    parts.forEach(
        (part, time) ->
            lines.add(
                row(screen, part, Figure.seconds(time), time / seconds(whole))
                    + (time < noise() && time != start() ? "  within the noise" : "")));
    lines.addAll(limits);
    return lines;
  }

  private List<String> standing(Screen screen) {
    List<String> lines = new ArrayList<>();
    if (allocated() >= 0) {
      lines.add("It allocates " + Figure.mebibytes(allocated() / (1 << 20)) + " for a picture.");
    }
    if (repeatsItsStart()) {
      lines.add(
          "Its main may repeat the work of starting, so warm times do not show its rendering.");
      return lines;
    }
    if (!(oneCore instanceof Timed)) {
      String why = oneCore instanceof Failed failed ? failed.status() : "that takes Linux";
      lines.add("It has no time on one core: " + why + ".");
      return lines;
    }
    if (cores > 1) {
      Figure speedUp = Figure.of(speedUp());
      lines.add("On %s cores it renders %s times as fast as on one.".formatted(cores, speedUp));
    }
    Map<String, Double> times = new HashMap<>();
    STAGES.forEach(stage -> onOneCore(stage).ifPresent(time -> times.put(stage.label(), time)));
    if (!times.isEmpty()) {
      Map.Entry<String, Double> best = Collections.min(times.entrySet(), comparingByValue());
      double least = Math.min(onOneCore(), best.getValue());
      lines.add(
          "On one core it takes %s times as long as %s, the fastest under game rules. In Mpx/s:"
              .formatted(Figure.of(onOneCore() / best.getValue()), best.getKey()));
      times.put("> this entry", onOneCore());
      for (var one : times.entrySet().stream().sorted(comparingByValue(reverseOrder())).toList()) {
        Figure speed = Figure.of(pixels(whole) / 1e6 / one.getValue());
        lines.add(row(screen, one.getKey(), speed, least / one.getValue()));
      }
    }
    return lines;
  }

  private static String row(Screen screen, String name, Figure figure, double share) {
    return "  %-17s %8s  %s".formatted(name, figure, screen.bar(30 * share));
  }

  private String advice() {
    Gain best = Collections.max(gains(), Comparator.comparingDouble(Gain::seconds));
    long percent = 5 * Math.round(20 * best.seconds / seconds(whole));
    return best.seconds <= noise()
        ? "No one change stands out from the noise."
            + (showsItsKernel() ? "" : " Its kernel was not judged.")
        : "%s That could save about %s%% of the time: see docs/slow.md#%s"
            .formatted(best.advice, percent, best.section);
  }

  private List<Gain> gains() {
    List<Gain> gains = new ArrayList<>();
    if (tiny instanceof Timed && bareStart instanceof Timed) {
      // Plain java, without the launcher's cache, may take half as long again.
      double extra = start() - 1.5 * seconds(bareStart);
      gains.add(new Gain("Do less before the first pixel.", "starting", extra));
    }
    if (repeatsItsStart()) {
      return gains;
    }
    // Warming up is known only if the start is.
    double warming = tiny instanceof Timed ? warming() : 0;
    // Either of the next two causes distorts the figures that the later ones rest on. A heap that
    // grows, for one, looks like warming up.
    double heap = warming + excessOver(Registry.SINGLE_THREADED);
    if (allocated() > HEAVY_ALLOCATION * pixels(whole) && heap > noise()) {
      gains.add(new Gain("Keep objects and vectors off the heap.", "allocating", heap));
      return gains;
    }
    double system = Math.min(rendering(), added(Usage.Resources::systemSeconds));
    if (system > Math.max(noise(), warming)) {
      gains.add(new Gain("Make fewer system calls, such as small writes.", "writing", system));
      return gains;
    }
    // Even our own variants warm up for about as long as a JVM takes to start.
    double late = warming - seconds(bareStart);
    gains.add(new Gain("Let the JIT compile the inner loop sooner.", "warming-up", late));
    // Idle cores must show both ways: two CPUs of one physical core can be busy and gain little.
    // While warming up, the JIT keeps a second core busy in any program.
    double busy = (added(Usage.Resources::cpuSeconds) - 2 * warming) / rendering();
    if (oneCore instanceof Timed && Math.max(busy, speedUp()) < 0.75 * cores) {
      double idle = rendering() * (1 - speedUp() / cores);
      gains.add(new Gain("Keep all cores busy.", "using-the-cores", idle));
    }

    if (showsItsKernel()) {
      for (Variant stage : List.of(Registry.AUTO_VECTORISED, Registry.VECTOR)) {
        String advice = "Compute more pixels at once, as " + stage.label() + " does.";
        gains.add(new Gain(advice, "the-kernel", excessOver(stage)));
      }
    }
    return gains;
  }

  /**
   * The seconds of rendering that would go if it were as fast on a core as that stage; 0 unless
   * that is clearly faster.
   */
  private double excessOver(Variant stage) {
    double share = 1 - onOneCore(stage).orElse(onOneCore()) / onOneCore();
    return share > 2 * DRIFT ? rendering() * share : 0;
  }

  private boolean repeatsItsStart() {
    return bareStart instanceof Timed
        && start() > 2 * seconds(bareStart) + noise()
        && seconds(warm) > rendering() + noise();
  }

  /** Without a warm time, a JVM's warming up could pass for a slow kernel. */
  private boolean showsItsKernel() {
    return oneCore instanceof Timed && (warm instanceof Timed || whole.entry().jdk() == null);
  }

  private double onOneCore() {
    return Math.max(1e-6, seconds(oneCore) - (warm instanceof Timed ? 0 : start()));
  }

  /** How long that stage would take for as many pixels, if it was timed. */
  private Optional<Double> onOneCore(Variant stage) {
    return stages.stream()
        .filter(one -> one instanceof Timed && one.entry().program().equals(stage.label()))
        .map(one -> seconds(one) * pixels(whole) / pixels(one))
        .findFirst();
  }

  private static double pixels(Result result) {
    return Math.pow(result.entry().size(), 2);
  }

  /** In bytes; negative if that is not known. */
  private double allocated() {
    return warm instanceof Timed timed ? requireNonNullElse(timed.allocatedBytes(), -1.0) : -1;
  }

  /** The processor time that the picture adds to the start. */
  private double added(ToDoubleFunction<Usage.Resources> time) {
    ToDoubleFunction<Result> mean =
        one -> one instanceof Timed timed ? requireNonNullElse(timed.mean(time), 0.0) : 0;
    return mean.applyAsDouble(whole) - mean.applyAsDouble(tiny);
  }

  private double start() {
    return Math.min(seconds(tiny), seconds(whole));
  }

  private double rendering() {
    double rest = Math.max(1e-6, seconds(whole) - start());
    return warm instanceof Timed ? Math.min(seconds(warm), rest) : rest;
  }

  private double speedUp() {
    return onOneCore() / (warm instanceof Timed ? seconds(warm) : rendering());
  }

  private double warming() {
    return Math.max(0, seconds(whole) - start() - rendering());
  }

  /** The seconds below which a part or a gain means nothing. */
  private double noise() {
    return Math.max(DRIFT, Metric.WALL.spread((Timed) whole)) * seconds(whole);
  }

  private static double seconds(@Nullable Result result) {
    return result instanceof Timed timed ? Metric.WALL.value(timed) : 0;
  }
}
