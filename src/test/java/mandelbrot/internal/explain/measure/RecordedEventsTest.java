package mandelbrot.internal.explain.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.explain.ExplanationText;
import mandelbrot.internal.explain.measure.Evidence.Rival;
import mandelbrot.internal.explain.measure.Recording.Life;
import mandelbrot.internal.explain.measure.Recording.Sample;
import mandelbrot.internal.explain.measure.Recording.Wait;
import mandelbrot.internal.explain.measure.Site.Activity;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Registry;
import org.junit.jupiter.api.Test;

/** From events to the text, on two cores where the plain loop takes 1 s. Line 1 is the kernel. */
class RecordedEventsTest {
  private static final long MAIN = 1, A = 2, B = 3;

  private final List<Life> threads = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Wait> waits = new ArrayList<>();
  private final List<Recording.Pause> pauses = new ArrayList<>();
  private final List<Recording.Allocation> allocations = new ArrayList<>();

  private static Site site(int line, Activity activity) {
    return new Site(new Line("Mine", "paint", line), activity, "", false);
  }

  private void thread(long id, double end) {
    threads.add(
        new Life(id, id == MAIN ? "main" : "worker-" + id, 0, end, new Line("Mine", "main", 9)));
  }

  private void runs(long thread, double from, double to, Site site) {
    for (double time = from + 0.001; time < to; time += 0.002) {
      samples.add(
          new Sample(
              time, thread, site, site.activity() == Activity.WRITING, List.of("Mine.paint")));
    }
  }

  /** Two workers compute side by side, and main waits for them in that way. */
  private void twoWorkers(double seconds, double mainEnds, Site mainWaits) {
    thread(MAIN, mainEnds);
    waits.add(new Wait(0, mainEnds, MAIN, mainWaits));
    for (long worker : List.of(A, B)) {
      thread(worker, seconds);
      runs(worker, 0, seconds, site(1, Activity.COMPUTING));
    }
  }

  private String explain(double end, double lastByte, double cpu, double load) throws IOException {
    Recording recording =
        new Recording(end, lastByte, threads, samples, waits, pauses, allocations);
    double paused = pauses.stream().mapToDouble(pause -> pause.end() - pause.start()).sum();
    Evidence.Run run =
        new Evidence.Run(new Usage(end, new Usage.Resources(cpu, 0, 0)), 0, 0, lastByte, paused);
    Profile profile = new Profiler(recording, run, 2, load > 0).profile(4000);
    List<Rival> rivals =
        List.of(
            new Rival(Registry.SINGLE_THREADED, 1, 1, false),
            new Rival(Registry.AUTO_VECTORISED, 0.05, 0.1, false));
    Evidence.Inside inside = new Evidence.Inside(profile, 0.0, new SourceLines(List.of()));
    Evidence evidence =
        new Evidence(Samples.outside("Mine"), 2, run, null, inside, "", rivals, load, List.of());
    return ExplanationText.of(evidence, new Screen(UTF_8, false, Screen.ENDLESS))
        .replaceAll(" +", " ");
  }

  private static List<String> advice(String text) {
    return text.lines()
        .filter(line -> line.matches("\\d\\. .*"))
        .map(line -> line.replaceAll(".* about (\\d+%).*#", "$1 "))
        .toList();
  }

  @Test
  void aMainThatWaitsOrNapsWhileOthersWorkIsNoCause() throws IOException {
    twoWorkers(0.5, 0.5, site(5, Activity.SLEEPING));
    String text = explain(0.5, 0.5, 1, 0);
    assertThat(text)
        .contains(
            "100% Mine.paint:1 computing",
            "2 threads worked, evenly", "0.500 times as long as the plain loop");
    assertThat(advice(text)).containsExactly("75% the-kernel");
  }

  @Test
  void aSleepCostsTheTimeInWhichNothingRunsAndComesBeforeSimd() throws IOException {
    twoWorkers(0.5, 2, site(5, Activity.SLEEPING));
    String text = explain(2, 2, 1, 0);
    assertThat(text).contains("75% Mine.paint:5 sleeping");
    assertThat(advice(text)).containsExactly("75% sleeping", "20% the-kernel");
  }

  @Test
  void aPoolThatIdlesAfterTheLastByteIsNamed() throws IOException {
    twoWorkers(0.5, 0.5, null);
    thread(4, 5);
    waits.add(new Wait(0, 5, 4, null));
    String text = explain(5, 0.5, 1, 0);
    assertThat(text)
        .contains("after its last byte 4.50 s", "the thread worker-4, started at Mine.main:9,");
    assertThat(advice(text)).containsExactly("90% ending-late");
  }

  @Test
  void aLockThatIdlesOneCoreOfTwoCostsHalfTheTime() throws IOException {
    thread(A, 1);
    thread(B, 1);
    runs(A, 0, 1, site(1, Activity.COMPUTING));
    waits.add(new Wait(0, 1, B, site(7, Activity.WAITING_FOR_LOCK)));
    String text = explain(1, 1, 1, 0);
    assertThat(text).contains("50% Mine.paint:7 waiting for a lock").doesNotContain("one thread");
    assertThat(advice(text)).containsExactly("50% locks", "40% the-kernel");
  }

  @Test
  void whatMathPowAllocatesOnlyUnderTheRecorderIsNoCause() throws IOException {
    Line line = new Line("Mine", "paint", 2);
    for (long worker : List.of(A, B)) {
      thread(worker, 3);
      runs(worker, 0, 0.5, site(1, Activity.COMPUTING));
      runs(worker, 0.5, 3, new Site(line, Activity.CALLING, "Math.pow", false));
    }
    for (int i = 1; i < 30; i++) {
      allocations.add(new Recording.Allocation(i / 10.0, line, 3e8, false));
      pauses.add(new Recording.Pause(i / 10.0, i / 10.0 + 0.002, null));
    }
    assertThat(explain(3, 3, 6, 0))
        .contains("1. Mine.paint:2 spends its time in Math.pow")
        .doesNotContain("allocates");
  }

  @Test
  void aCollectionThatIsAskedForIsChargedToItsLine() throws IOException {
    twoWorkers(1, 1, null);
    pauses.add(
        new Recording.Pause(
            0.5,
            1,
            new Site(new Line("Mine", "paint", 8), Activity.COLLECTING, Site.SYSTEM_GC, false)));
    assertThat(explain(1, 1, 1.5, 0))
        .contains("50% Mine.paint:8 collecting", "1. Mine.paint:8 calls System.gc()");
  }

  @Test
  void objectsAndSmallWritesAreBothFound() throws IOException {
    twoWorkers(1.5, 1.5, null);
    thread(4, 2.5);
    waits.add(new Wait(0, 1.5, 4, null));
    runs(4, 1.5, 2.5, site(6, Activity.WRITING));
    allocations.add(new Recording.Allocation(1, new Line("Mine", "paint", 1), 1e10, false));
    assertThat(advice(explain(2.5, 2.5, 4, 0)))
        .containsExactlyInAnyOrder("40% allocating", "40% writing", "15% the-kernel");
  }

  @Test
  void unevenThreadsAreToldOnlyOnAQuietMachine() throws IOException {
    thread(A, 0.3);
    thread(B, 0.7);
    runs(A, 0, 0.3, site(1, Activity.COMPUTING));
    runs(B, 0, 0.7, site(1, Activity.COMPUTING));
    assertThat(explain(0.7, 0.7, 1, 0))
        .contains("unevenly (300 ms to 700 ms each)", "Cores are idle");
    assertThat(explain(0.7, 0.7, 1, 0.5))
        .contains("the CPU time of the plain loop")
        .doesNotContain("unevenly", "Cores are idle", "before main");
  }

  @Test
  void whatTheKernelLosesAroundACallIsChargedToThatCall() throws IOException {
    twoWorkers(2, 2, null);
    samples
        .subList(0, 100)
        .replaceAll(
            one ->
                new Sample(
                    one.time(),
                    A,
                    new Site(
                        new Line("Mine", "paint", 4),
                        Activity.CALLING,
                        "AtomicLong.addAndGet",
                        false),
                    false,
                    one.methods()));
    String text = explain(2, 2, 4, 0);
    assertThat(text).contains("1. Mine.paint:4 spends its time in AtomicLong.addAndGet");
    assertThat(advice(text)).containsExactly("75% slow-calls", "20% the-kernel");
  }

  @Test
  void oneThreadIsToldOnABusyMachineToo() throws IOException {
    thread(MAIN, 3);
    runs(MAIN, 0, 3, site(1, Activity.COMPUTING));
    String text = explain(3, 3, 1, 0.7);
    assertThat(text).contains("It uses one thread");
    assertThat(advice(text)).containsExactly("45% using-the-cores", "75% the-kernel");
  }

  @Test
  void nativeSamplesOfManyThreadsStandForAllOfThem() {
    // Sixteen threads spend three quarters of their time in native code: a tick sees one, and four
    // others.
    for (int tick = 0; tick < 160; tick++) {
      for (int seen = 0; seen < 5; seen++) {
        samples.add(new Sample(tick, (tick + seen) % 16, null, seen == 0, List.of()));
      }
    }
    Sampling sampling = new Sampling(samples, sample -> 16);
    assertThat(sampling.weight(samples.get(0), 16)).isCloseTo(12, within(0.2));
    assertThat(sampling.weight(samples.get(1), 16)).isCloseTo(1, within(0.05));
  }
}
