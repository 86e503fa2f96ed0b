package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only {@code verify} has. */
final class CheckOptions {
  /** Small, and awkward: padded rows, and the first size at which x * (2.0 / N) shows. */
  private static final List<Integer> DEFAULT_SIZES = List.of(1, 7, 8, 13, 196, 200, 1001, 4000);

  private static final int MAX_REPEATS = 100_000;

  @Option(
      names = "--size",
      paramLabel = "N,N...",
      description = "The sizes (default: 1,7,8,13,196,200,1001,4000, or those of --digests).")
  List<String> sizeTexts = new ArrayList<>();

  @Option(
      names = "--repeat",
      paramLabel = "R",
      description = "Run each check R times, to expose a race between threads (default: 1).")
  String repeat = "1";

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "A PBM file, or - for standard input. Its header gives the size. Repeatable.")
  List<String> files = new ArrayList<>();

  @Option(names = "--digests", paramLabel = "FILE", description = "Your own list of MD5 digests.")
  @Nullable String digestList;

  @Option(
      names = "--diff",
      paramLabel = "FILE.png",
      description = "Draw where pixels differ, for the first check in which they do.")
  @Nullable String diff;

  Digests digests() {
    try {
      return digestList == null
          ? Digests.bundled()
          : Digests.read(Values.path("--digests", digestList));
    } catch (IOException e) {
      throw new UsageException(e.getMessage());
    }
  }

  List<Integer> sizes(Digests digests) {
    if (!sizeTexts.isEmpty()) {
      return Values.sizes(sizeTexts);
    }
    return digestList == null ? DEFAULT_SIZES : List.copyOf(digests.sizes());
  }

  /**
   * Refuses files that cannot be read, and returns the size that they must have, if any.
   *
   * @param alone whether no variant or program is named, so that the options are meant for files
   */
  OptionalInt checkFiles(boolean alone) {
    for (String file : files) {
      if (!file.equals("-")) {
        Values.readablePath("--file", file);
      }
    }
    if (Collections.frequency(files, "-") > 1) {
      throw new UsageException("--file -: standard input can be read only once");
    }
    if (!alone || files.isEmpty()) {
      return OptionalInt.empty();
    }
    if (repeats() > 1) {
      throw new UsageException("--repeat needs a program or a variant: a file is always the same");
    }
    List<Integer> sizes = Values.sizes(sizeTexts);
    if (sizes.size() > 1) {
      throw new UsageException("a file has one size: give --size one, or leave it to the header");
    }
    return sizes.stream().mapToInt(size -> size).findFirst();
  }

  CheckList checkList(Terminal terminal, FileRoles roles) {
    if (diff != null && !diff.toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new UsageException("--diff draws a PNG, so its file's name must end in .png");
    }
    roles.reads(files.stream().map(file -> file.equals("-") ? "/dev/stdin" : file).toList());
    roles.reads(Stream.ofNullable(digestList).toList());
    Path diffFile =
        diff == null ? null : roles.writes("--diff", Values.writablePath("--diff", diff));
    return new CheckList(terminal, diffFile, repeats());
  }

  private int repeats() {
    return Values.integer("--repeat", repeat, 1, MAX_REPEATS);
  }
}
