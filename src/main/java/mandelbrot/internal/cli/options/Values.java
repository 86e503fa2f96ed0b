package mandelbrot.internal.cli.options;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.text.UsageException;

/** Turns the words of a command line into values, or into a {@link UsageException}. */
public final class Values {
  private static final int MAX_THREADS = 4096;

  private Values() {}

  public static int size(String text) {
    return integer("the size", text, 1, Plane.MAX_SIZE);
  }

  public static List<Integer> sizes(String option, List<String> lists) {
    return items(lists).map(text -> integer(option, text, 1, Plane.MAX_SIZE)).distinct().toList();
  }

  /** The items of comma-separated lists, empty ones too, so that those are refused. */
  public static Stream<String> items(List<String> lists) {
    return lists.stream().flatMap(list -> Stream.of(list.split(",", -1)));
  }

  public static int threads(String text) {
    return integer("--threads", text, 1, MAX_THREADS);
  }

  public static int integer(String what, String text, int min, int max) {
    long value = digits(text.strip());
    if (value < min || value > max) {
      throw new UsageException(
          what + " must be a whole number from " + min + " to " + max + ", not '" + text + "'");
    }
    return (int) value;
  }

  /** A number from 0 to a million, with a point for decimals. */
  public static double decimal(String option, String text) {
    if (!text.matches("\\d{1,6}(\\.\\d*)?|\\.\\d+")) {
      throw new UsageException(option + " must be a number such as 5 or 2.5, not '" + text + "'");
    }
    return Double.parseDouble(text);
  }

  /** A number of seconds, more than 0. */
  public static Duration seconds(String text) {
    long millis = (long) Math.ceil(1000 * decimal("it", text));
    if (millis == 0) {
      throw new UsageException("it must be more than 0 seconds");
    }
    return Duration.ofMillis(millis);
  }

  /** A count of bytes such as 4096, 64k, 256MB or 1GiB. All units are powers of 1024. */
  static long bytes(String option, String text) {
    int end = 0;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    int shift =
        switch (text.substring(end).strip().toLowerCase(Locale.ROOT)) {
          case "", "b" -> 0;
          case "k", "kb", "kib" -> 10;
          case "m", "mb", "mib" -> 20;
          case "g", "gb", "gib" -> 30;
          default -> -1;
        };
    long count = digits(text.substring(0, end));
    if (shift < 0 || count < 1 || count > Long.MAX_VALUE >> shift) {
      throw new UsageException(
          option + " must be a size such as 512K, 64M or 1G, not '" + text + "'");
    }
    return count << shift;
  }

  public static Path path(String option, String text) {
    try {
      if (!text.isEmpty()) {
        return Path.of(text);
      }
      throw new UsageException(option + " needs a file's name");
    } catch (InvalidPathException e) {
      throw new UsageException(option + ": " + e.getMessage() + "; is the locale set to UTF-8?");
    }
  }

  /** A file that will be read later, refused now if that would fail. */
  public static Path readablePath(String option, String text) {
    Path path = path(option, text);
    if (!Files.isReadable(path) || Files.isDirectory(path)) {
      String cause = Files.isDirectory(path) ? "it is a directory" : "permission denied";
      throw new UsageException(
          "cannot read " + text + ": " + (Files.exists(path) ? cause : "no such file"));
    }
    return path;
  }

  /** Fails if a name comes twice, with a message in which {@code %s} stands for it. */
  public static void refuseRepeats(Stream<String> names, String message) {
    Set<String> seen = new HashSet<>();
    for (String name : names.toList()) {
      if (!seen.add(name)) {
        throw new UsageException(message.replace("%s", name));
      }
    }
  }

  /** A file to write. A Path would drop a slash at the end, and make a file of that name. */
  public static Path outputPath(String option, String text) {
    if (text.endsWith("/") || text.endsWith(File.separator)) {
      throw new UsageException(option + " needs a file's name, and " + text + " is a directory's");
    }
    return path(option, text);
  }

  /** A file that will be written after long work, refused now if that would fail. */
  public static Path writablePath(String option, String text) {
    Path path = outputPath(option, text);
    try {
      OutputFile.probe(path);
    } catch (IOException e) {
      throw new UsageException(e.getMessage());
    }
    return path;
  }

  /** All techniques, edited from left to right by a list such as "-all,+threads". */
  static Set<Source> sources(List<String> lists) {
    Set<Source> sources = Source.all();
    for (String list : lists) {
      for (String edit : list.split(",", -1)) {
        String word = edit.strip().toLowerCase(Locale.ROOT);
        Set<Source> named = Source.all();
        for (Source source : Source.values()) {
          if (word.isEmpty() || !List.of("all", source.label()).contains(word.substring(1))) {
            named.remove(source);
          }
        }
        if (!named.isEmpty() && word.startsWith("+")) {
          sources.addAll(named);
        } else if (!named.isEmpty() && word.startsWith("-")) {
          sources.removeAll(named);
        } else {
          String names = Source.all().stream().map(Source::label).collect(joining(", "));
          throw new UsageException(
              "--sources: '" + edit + "' is not + or - followed by one of " + names + ", all");
        }
      }
    }
    return sources;
  }

  /** The value of up to 18 ASCII digits, or -1. */
  private static long digits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return -1;
      }
    }
    return text.isEmpty() || text.length() > 18 ? -1 : Long.parseLong(text);
  }
}
