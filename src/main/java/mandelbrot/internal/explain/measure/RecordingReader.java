package mandelbrot.internal.explain.measure;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import mandelbrot.internal.explain.measure.Site.Activity;
import org.jspecify.annotations.Nullable;

/** Reads a file of the flight recorder. No other class needs the module that does that. */
final class RecordingReader {
  /** A wait that lasted this share of its timeout has run out, and so was a sleep. */
  private static final double TIMED_OUT = 0.95;

  private final Instant main;
  private final Predicate<String> hasSource;

  /** The recorder shares one object among equal stacks. */
  private final IdentityHashMap<RecordedStackTrace, Stack> stacks = new IdentityHashMap<>();

  private final Map<Long, Recording.Life> threads = new LinkedHashMap<>();
  private final List<Recording.Sample> samples = new ArrayList<>();
  private final List<Recording.Wait> waits = new ArrayList<>();
  private final List<Recording.Pause> pauses = new ArrayList<>();
  private final List<Recording.Allocation> allocations = new ArrayList<>();
  private double shutdown = Double.MAX_VALUE;

  private RecordingReader(Instant main, Predicate<String> hasSource) {
    this.main = main;
    this.hasSource = hasSource;
  }

  /** Of a run that loaded its main class, and wrote its last byte, at those moments. */
  static Recording read(Path file, Instant main, Instant lastByte, Predicate<String> hasSource)
      throws IOException {
    RecordingReader reader = new RecordingReader(main, hasSource);
    try (RecordingFile events = new RecordingFile(file)) {
      while (events.hasMoreEvents()) {
        reader.add(events.readEvent());
      }
    }
    double written = reader.seconds(lastByte);
    double end = reader.shutdown == Double.MAX_VALUE ? written : Math.max(written, reader.shutdown);
    return new Recording(
        end,
        written,
        List.copyOf(reader.threads.values()),
        reader.samples,
        reader.waits,
        reader.pauses,
        reader.allocations);
  }

  private void add(RecordedEvent event) {
    double start = seconds(event.getStartTime());
    double end = seconds(event.getEndTime());
    String type = event.getEventType().getName();
    if (type.equals("jdk.Shutdown")) {
      shutdown = Math.min(shutdown, start);
    } else if (type.equals("jdk.GCPhasePause")) {
      pauses.add(new Recording.Pause(start, end, null));
    }
    RecordedThread thread = threadOf(event);
    if (thread == null || !isThePrograms(thread) || end < 0) {
      return;
    }
    long id = thread.getJavaThreadId();
    Stack stack = stacks.computeIfAbsent(event.getStackTrace(), this::split);
    Line origin =
        type.equals("jdk.ThreadStart") && !stack.own().isEmpty() ? stack.own().get(0) : null;
    see(new Recording.Life(id, thread.getJavaName(), start, end, origin));

    switch (type) {
      case "jdk.ExecutionSample", "jdk.NativeMethodSample" ->
          samples.add(
              new Recording.Sample(
                  start, id, stack.running(), type.contains("Native"), stack.methods()));
      case "jdk.ThreadSleep" ->
          waits.add(new Recording.Wait(start, end, id, stack.site(Activity.SLEEPING)));
      case "jdk.JavaMonitorEnter" ->
          waits.add(new Recording.Wait(start, end, id, stack.site(Activity.WAITING_FOR_LOCK)));
      case "jdk.ThreadPark", "jdk.JavaMonitorWait" ->
          waits.add(new Recording.Wait(start, end, id, blame(event, stack)));
      case "jdk.SystemGC" ->
          stack.own().stream()
              .limit(1)
              .forEach(
                  line ->
                      pauses.add(
                          new Recording.Pause(
                              start,
                              end,
                              new Site(line, Activity.COLLECTING, Site.SYSTEM_GC, false))));
      case "jdk.ObjectAllocationSample" ->
          stack.own().stream()
              .limit(1)
              .forEach(
                  line ->
                      allocations.add(
                          new Recording.Allocation(
                              start,
                              line,
                              (double) event.getLong("weight"),
                              stack.isInVectorApi())));
      default -> {}
    }
  }

  /** Waiting for another thread's work costs nothing by itself. */
  private static @Nullable Site blame(RecordedEvent wait, Stack stack) {
    if (stack.isLocking()
        || (stack.isAcquiring() && !"main".equals(wait.getThread().getJavaName()))) {
      return stack.site(Activity.WAITING_FOR_LOCK);
    }
    Duration timeout = wait.getDuration("timeout");
    boolean timed = !timeout.isNegative() && !timeout.isZero() && timeout.toDays() < 1;
    return timed && wait.getDuration().toNanos() >= TIMED_OUT * timeout.toNanos()
        ? stack.site(Activity.SLEEPING)
        : null;
  }

  /** A thread lives from its first event to its last. The main one was there from the start. */
  private void see(Recording.Life moment) {
    threads.merge(
        moment.id(),
        moment.isMain()
            ? new Recording.Life(moment.id(), moment.name(), 0, moment.end(), null)
            : moment,
        (old, now) ->
            new Recording.Life(
                old.id(),
                old.name(),
                Math.min(old.start(), now.start()),
                Math.max(old.end(), now.end()),
                old.origin() == null ? now.origin() : old.origin()));
  }

  private static @Nullable RecordedThread threadOf(RecordedEvent event) {
    for (String field : List.of("sampledThread", "thread")) {
      if (event.hasField(field)) {
        return event.getThread(field);
      }
    }
    return event.getThread();
  }

  private static boolean isThePrograms(RecordedThread thread) {
    String name = thread.getJavaName();
    String group = thread.getThreadGroup() == null ? "" : thread.getThreadGroup().getName();
    return name != null
        && !name.startsWith("JFR ")
        && !name.equals("DestroyJavaVM")
        && !List.of("system", "InnocuousThreadGroup").contains(group);
  }

  private Stack split(@Nullable RecordedStackTrace trace) {
    List<Line> frames = new ArrayList<>();
    for (RecordedFrame frame : trace == null ? List.<RecordedFrame>of() : trace.getFrames()) {
      RecordedMethod method = frame.getMethod();
      if (method != null && method.getType() != null) {
        // A class without a table of lines gives -1, which stays. A native method gets 0.
        int number = Modifier.isNative(method.getModifiers()) ? 0 : frame.getLineNumber();
        frames.add(new Line(method.getType().getName(), method.getName(), number));
      }
    }
    return Stack.of(frames, hasSource);
  }

  private double seconds(Instant moment) {
    return Duration.between(main, moment).toNanos() / 1e9;
  }
}
