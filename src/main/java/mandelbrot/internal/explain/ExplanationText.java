package mandelbrot.internal.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.explain.measure.Evidence;
import mandelbrot.internal.explain.measure.Evidence.Rival;
import mandelbrot.internal.explain.measure.Line;
import mandelbrot.internal.explain.measure.Measurer;
import mandelbrot.internal.explain.measure.Profile;
import mandelbrot.internal.explain.measure.Profile.Cost;
import mandelbrot.internal.explain.measure.Site;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.text.Printable;
import org.apache.commons.lang3.StringUtils;

/** Lays the evidence and the advice out on one screen. */
public final class ExplanationText {
  private static final int MOST_LINES = 5;
  private static final double LEAST_SHARE = 0.03;

  /** Threads worked evenly if the idlest ran for this share of the busiest's time. */
  private static final double EVEN = 0.75;

  private static final int BAR = 24;

  /** A wider screen would only make the sentences harder to read. */
  private static final int WIDEST = 110;

  private final Evidence evidence;
  private final Evidence.Run run;
  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private ExplanationText(Evidence evidence, Screen screen) {
    this.evidence = evidence;
    this.screen = screen;
    run = evidence.run();
  }

  public static String of(Evidence evidence, Screen screen) {
    ExplanationText text = new ExplanationText(evidence, screen);
    text.write();
    return String.join("\n", text.lines);
  }

  private void write() {
    Evidence.Inside inside = evidence.inside();
    headline();
    if (!evidence.isBusy()) {
      (inside == null ? seenFromOutside() : phases(inside)).forEach(this::phase);
    }
    lines.add("");
    if (run.isTooShort()) {
      say("That is too short to tell more. Raise --size.");
    } else if (inside == null) {
      coresFromOutside();
      standing();
      say(
          "It was not recorded, since "
              + evidence.whyNoRecording()
              + ", so no line or cause is named.");
    } else {
      costs(inside);
      lines.add("");
      say(threads(inside.profile()));
      standing();
      lines.add("");
      advice(inside);
    }
    evidence.kept().forEach(file -> say("Saved " + file));
  }

  private void headline() {
    Usage.Resources used = run.usage().resources();
    String cpu =
        used == null
            ? ""
            : "%s of CPU time, %s of it in the system"
                .formatted(Figure.seconds(used.cpuSeconds()), Figure.seconds(used.systemSeconds()));
    String start =
        "At %s, %s takes ".formatted(evidence.entry().place(), evidence.entry().program());
    if (evidence.isBusy()) {
      say(start + cpu + ".");
      say(
          "The machine is busy: other processes took %s of its CPUs. Wall times are withheld, and shares follow from CPU time."
              .formatted(percent(evidence.load())));
    } else {
      say(start + Figure.seconds(run.seconds()) + (cpu.isEmpty() ? ":" : " (" + cpu + "):"));
    }
  }

  private Map<String, Double> phases(Evidence.Inside inside) {
    double initialising = inside.profile().beforeMain().stream().mapToDouble(Cost::seconds).sum();
    double main = Math.min(run.lastByte(), run.main() + initialising);
    Map<String, Double> phases = new LinkedHashMap<>();
    phases.put("before main", main);
    if (inside.compiled() == null) {
      phases.put("drawing", run.lastByte() - main);
    } else {
      double compiled = Math.max(main, Math.min(run.lastByte(), inside.compiled()));
      phases.put("until its inner loop is compiled", compiled - main);
      phases.put("drawing", run.lastByte() - compiled);
    }
    phases.put("after its last byte", run.seconds() - run.lastByte());
    return phases;
  }

  private Map<String, Double> seenFromOutside() {
    Map<String, Double> phases = new LinkedHashMap<>();
    phases.put("until its first byte", run.firstByte());
    phases.put("from there to its last", run.lastByte() - run.firstByte());
    phases.put("after its last byte", run.seconds() - run.lastByte());
    return phases;
  }

  private void phase(String name, double seconds) {
    String bar = screen.bar(BAR * seconds / run.seconds());
    cut("  %-32s %8s  %s".formatted(name, Figure.seconds(Math.round(seconds * 1e4) / 1e4), bar));
  }

  private void coresFromOutside() {
    Usage.Resources used = run.usage().resources();
    if (!evidence.isBusy() && evidence.start() != null) {
      say(
          "Its start takes %s: that is its time at N = %s."
              .formatted(Figure.seconds(evidence.start()), Measurer.TINY));
    }
    if (!evidence.isBusy() && used != null) {
      say("It keeps %s of %s busy.".formatted(tenths(used.cpuSeconds() / run.seconds()), cores()));
    }
  }

  private void costs(Evidence.Inside inside) {
    Profile profile = inside.profile();
    List<Cost> shown =
        profile.costs().stream()
            .filter(cost -> cost.seconds() >= LEAST_SHARE * profile.seconds())
            .limit(MOST_LINES)
            .toList();
    int place =
        shown.stream()
            .mapToInt(cost -> inside.sources().name(cost.site().line()).length())
            .max()
            .orElse(0);
    int doing = shown.stream().mapToInt(cost -> doing(cost.site()).length()).max().orElse(0);
    say(shown.isEmpty() ? "No one line stands out." : "The lines that cost most:");
    for (Cost cost : shown) {
      Line line = cost.site().line();
      cut(
          "  %4s  %s  %s  %s"
              .formatted(
                  percent(cost.seconds() / profile.seconds()),
                  StringUtils.rightPad(inside.sources().name(line), place),
                  StringUtils.rightPad(doing(cost.site()), doing),
                  inside.sources().text(line)));
    }
  }

  private static String doing(Site site) {
    return switch (site.activity()) {
      case COMPUTING -> "computing";
      case CALLING -> "calling " + site.callee();
      case ALLOCATING -> "allocating";
      case COLLECTING -> "collecting";
      case WRITING -> "writing";
      case SLEEPING -> "sleeping";
      case WAITING_FOR_LOCK -> "waiting for a lock";
    };
  }

  private String threads(Profile profile) {
    List<Double> workers = profile.workers();
    if (workers.size() <= 1) {
      return "It uses one thread, on a machine with " + cores() + ".";
    }
    if (evidence.isBusy()) {
      return workers.size() + " threads worked. How evenly cannot be told on a busy machine.";
    }
    double least = workers.get(0);
    double most = workers.get(workers.size() - 1);
    return "%s threads worked, %s (%s to %s each), and meanwhile kept %s of %s busy."
        .formatted(
            workers.size(),
            least >= EVEN * most ? "evenly" : "unevenly",
            Figure.seconds(least),
            Figure.seconds(most),
            tenths(profile.busyCores()),
            cores());
  }

  private void standing() {
    Usage.Resources used = run.usage().resources();
    boolean byCpu = evidence.isBusy() && used != null;
    double own = evidence.isBusy() && used != null ? used.cpuSeconds() : run.seconds();
    ToDoubleFunction<Rival> figure = byCpu ? Rival::cpuSeconds : Rival::seconds;
    Rival plain = evidence.rival(Registry.SINGLE_THREADED).orElse(null);
    Rival best = evidence.rivals().stream().min(Comparator.comparingDouble(figure)).orElse(null);
    if (plain != null && best != null) {
      say(
          "It takes %s times %s the plain loop%s, and %s times %2$s %s, the fastest variant under game rules."
              .formatted(
                  Figure.of(own / figure.applyAsDouble(plain)),
                  byCpu ? "the CPU time of" : "as long as",
                  plain.scaled() ? " (scaled from a smaller picture)" : "",
                  Figure.of(own / figure.applyAsDouble(best)),
                  best.variant().label()));
    }
  }

  private void advice(Evidence.Inside inside) {
    List<Advice> all = Advisor.advise(evidence);
    if (all.isEmpty()) {
      say("No change that was looked for would save a tenth of its time.");
    }
    int number = 1;
    for (Advice advice : all) {
      String place = advice.line() == null ? "" : inside.sources().name(advice.line());
      String sentence =
          StringUtils.replaceEach(
              advice.cause().sentence,
              new String[] {"{line}", "{detail}"},
              new String[] {place, advice.detail()});
      long fives = Math.min(19, Math.round(20 * advice.seconds() / inside.profile().seconds()));
      say(
          "%s. %s That would save about %s%%: docs/slow.md#%s"
              .formatted(number++, sentence, 5 * fives, advice.cause().section));
    }
  }

  private String cores() {
    return Dimension.CORES.label("" + evidence.cores());
  }

  private static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  private static String tenths(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  private void say(String sentence) {
    lines.addAll(Printable.wrap(screen.safe(sentence), screen.columns()));
  }

  /** A row of a table, which loses its end rather than wrap. */
  private void cut(String row) {
    lines.add(
        StringUtils.abbreviate(
            screen.safe(row).stripTrailing(), Math.min(WIDEST, screen.columns())));
  }
}
