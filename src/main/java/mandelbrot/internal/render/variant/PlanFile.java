package mandelbrot.internal.render.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.machine.Machine;

/** A plan as text; see docs/formats.md. A render waits for the parser, so it loads no library. */
public final class PlanFile {
  private static final String MAGIC = "mandelbrot-plan";
  private static final int VERSION = 1;
  private static final int MAX_BYTES = 1 << 20;

  private final Map<String, String> measuredOn = new LinkedHashMap<>();
  private final List<Plan.Range> ranges = new ArrayList<>();
  private final List<Plan.Timing> timings = new ArrayList<>();
  private boolean started;
  private boolean ended;

  private PlanFile() {}

  /** Where the user's plan lies, whether or not there is one. */
  public static File defaultLocation() {
    return new File(Host.cacheDirectory(), "mandelbrot/plan.txt");
  }

  /** Fails with a message that names the file and, if it is damaged, the line. */
  public static Plan read(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      require(bytes.length <= MAX_BYTES, "it is larger than the limit of 1 MiB");
      boolean wide = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
      return parse(new String(bytes, wide ? StandardCharsets.UTF_16 : UTF_8));
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException("the plan " + file + " cannot be used: " + e.getMessage(), e);
    }
  }

  public static String format(Plan plan) {
    StringBuilder text = new StringBuilder(MAGIC + " " + VERSION + "\n");
    for (String key : Plan.CONDITIONS) {
      text.append(key + " " + plan.measuredOn().get(key) + "\n");
    }
    text.append("\n# use FIRST-SIZE LAST-SIZE VARIANT\n");
    for (Plan.Range range : plan.ranges()) {
      text.append("use " + range.first() + " " + range.last() + " " + range.variant() + "\n");
    }
    text.append("\n# time SIZE VARIANT MICROSECONDS\n");
    for (Plan.Timing timing : plan.timings()) {
      text.append("time " + timing.size() + " " + timing.variant() + " " + timing.micros() + "\n");
    }
    return text.append("end\n").toString();
  }

  /** Loads the classes that following a plan needs, for the launcher's class archive. */
  public static void preloadClasses() {
    Machine machine = Host.describe();
    List<Plan.Range> ranges = List.of(new Plan.Range(1, Plane.MAX_SIZE, Auto.LABEL));
    List<Plan.Timing> timings = List.of(new Plan.Timing(1, Auto.LABEL, 1));
    parse(format(new Plan(Plan.conditions(machine), ranges, timings))).differences(machine);
  }

  public static Plan parse(String text) {
    PlanFile file = new PlanFile();
    String[] lines = text.replace("\ufeff", "").replace('\t', ' ').split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].strip();
      try {
        if (!line.isEmpty() && !line.startsWith("#")) {
          file.accept(line);
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("line " + (i + 1) + " " + e.getMessage(), e);
      }
    }
    require(file.ended, "it is cut short");
    require(file.measuredOn.size() == Plan.CONDITIONS.size(), "it does not name its machine");
    require(file.covered() == Plane.MAX_SIZE, "it does not cover every size");
    return new Plan(file.measuredOn, file.ranges, file.timings);
  }

  private void accept(String line) {
    List<String> words = new ArrayList<>(Arrays.asList(line.split(" ", -1)));
    words.removeAll(List.of(""));
    String key = words.get(0);
    require(!ended, "follows the end");
    if (!started) {
      require(key.equals(MAGIC) && words.size() == 2, "is not the start of a plan");
      require(
          number(words.get(1)) == VERSION,
          "gives format version " + words.get(1) + ", and this release reads only " + VERSION);
      started = true;
    } else if (Plan.CONDITIONS.contains(key)) {
      require(measuredOn.put(key, line.substring(key.length()).strip()) == null, "repeats " + key);
    } else if (key.equals("use") && words.size() == 4) {
      Plan.Range range = new Plan.Range(size(words.get(1)), size(words.get(2)), words.get(3));
      require(range.first() == covered() + 1, "does not start where the range before it ends");
      require(range.first() <= range.last(), "ends before it starts");
      ranges.add(range);
    } else if (key.equals("time") && words.size() == 4) {
      timings.add(new Plan.Timing(size(words.get(1)), words.get(2), number(words.get(3))));
    } else {
      require(line.equals("end"), "is not understood");
      ended = true;
    }
  }

  private int covered() {
    return ranges.isEmpty() ? 0 : ranges.get(ranges.size() - 1).last();
  }

  private static int size(String word) {
    long size = number(word);
    require(size <= Plane.MAX_SIZE, "has a size past the limit");
    return (int) size;
  }

  private static long number(String word) {
    try {
      long number = Long.parseLong(word);
      require(number > 0, "has a number that is not positive");
      return number;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("has text where a whole number belongs", e);
    }
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
