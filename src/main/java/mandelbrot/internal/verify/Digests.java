package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import org.apache.commons.io.IOUtils;

/** The MD5 digest of the picture at each of some sizes, from a list as md5sum or md5 writes it. */
public final class Digests {
  /** Room for tens of thousands of lines, and an early end to a picture given by mistake. */
  private static final int MAX_MEGABYTES = 8;

  // md5sum starts a line with a backslash when the name has one in it.
  private static final Pattern GNU =
      Pattern.compile("\\\\?(?<digest>\\p{XDigit}{32})[ \t]++\\*?(?<name>.+)");
  private static final Pattern BSD =
      Pattern.compile("\\\\?MD5 ?\\((?<name>.+)\\) ?= ?(?<digest>\\p{XDigit}{32})");
  private static final Pattern NAME = Pattern.compile("(?:.*[/\\\\])?mandelbrot-(\\d{1,30})\\.pbm");

  private record Entry(String digest, int line) {}

  final String name;
  final boolean bundled;
  private final NavigableMap<Integer, Entry> entries = new TreeMap<>();

  private Digests(String name, boolean bundled, String list) {
    this.name = name;
    this.bundled = bundled;
    // Lists joined with cat have marks in the middle, and UTF-16 with no mark is full of zeros.
    List<String> lines = list.replaceAll("[\\uFEFF\\x00]", "").lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (!line.isEmpty() && !line.startsWith("#")) {
        add(line, i + 1);
      }
    }
    if (entries.isEmpty()) {
      throw new UsageException(name + " holds no digests");
    }
  }

  /** The list that ships in the jar. */
  public static Digests bundled() {
    try {
      return new Digests(
          "stored digest", true, IOUtils.resourceToString("/mandelbrot/MD5SUMS", UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("the bundled digests are damaged: " + e.getMessage(), e);
    }
  }

  /** A user's own list. */
  public static Digests read(Path file) {
    String name = Printable.of(file.toString());
    try {
      return new Digests(name, false, TextFile.read(file, MAX_MEGABYTES));
    } catch (IOException e) {
      throw new UsageException("cannot read " + name + ": " + FileErrors.cause(e));
    }
  }

  /** The sizes that have a digest. */
  public SortedSet<Integer> sizes() {
    return Collections.unmodifiableSortedSet(entries.navigableKeySet());
  }

  /** In lower case. */
  Optional<String> find(int size) {
    return Optional.ofNullable(entries.get(size)).map(Entry::digest);
  }

  private void add(String line, int number) {
    Matcher fields = GNU.matcher(line);
    if (!fields.matches() && !fields.usePattern(BSD).matches()) {
      String expected = "expected an MD5 digest of 32 hex digits and a file name, found ";
      throw malformed(number, expected + Phrases.quote(line));
    }
    Matcher file = NAME.matcher(fields.group("name"));
    if (!file.matches()) {
      String expected = "the name must be mandelbrot-N.pbm, with the size as N, not ";
      throw malformed(number, expected + Phrases.quote(fields.group("name")));
    }
    BigInteger size = new BigInteger(file.group(1));
    if (size.signum() == 0 || size.compareTo(BigInteger.valueOf(Plane.MAX_SIZE)) > 0) {
      throw malformed(number, "the size must be from 1 to " + Plane.MAX_SIZE + ", not " + size);
    }
    String digest = fields.group("digest").toLowerCase(Locale.ROOT);
    Entry earlier = entries.putIfAbsent(size.intValue(), new Entry(digest, number));
    if (earlier != null && !earlier.digest().equals(digest)) {
      throw malformed(
          number, "the digest for N=" + size + " disagrees with line " + earlier.line());
    }
  }

  private UsageException malformed(int line, String problem) {
    return new UsageException(name + ", line " + line + ": " + problem);
  }
}
