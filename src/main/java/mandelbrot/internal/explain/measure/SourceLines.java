package mandelbrot.internal.explain.measure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.text.TextFile;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/** The source files of a program, in which to look its lines up. A jar has none. */
public final class SourceLines {
  private static final int LIMIT_MEGABYTES = 16;

  private record Source(Path path, String text) {}

  private final List<Source> sources = new ArrayList<>();
  private final Map<String, Optional<Source>> byType = new HashMap<>();

  public SourceLines(List<Path> files) throws IOException {
    for (Path file : files) {
      sources.add(new Source(file, TextFile.read(file, LIMIT_MEGABYTES)));
    }
  }

  boolean has(String type) {
    return sourceOf(type).isPresent();
  }

  /** "Mine.java:37", or without a source "Mine.paint:37". */
  public String name(Line line) {
    String type = line.type().substring(line.type().lastIndexOf('.') + 1);
    return sourceOf(line.type())
            .map(source -> String.valueOf(source.path.getFileName()))
            .orElse(type + "." + line.method())
        + (line.number() > 0 ? ":" + line.number() : "");
  }

  /** Empty without a source. */
  public String text(Line line) {
    return sourceOf(line.type()).stream()
        .flatMap(source -> source.text.lines().skip(Math.max(0, line.number() - 1)).limit(1))
        .map(text -> StringUtils.normalizeSpace(text))
        .findFirst()
        .orElse("");
  }

  /** A recording names only classes, and a file may hold several or be named after none. */
  private Optional<Source> sourceOf(String type) {
    return byType.computeIfAbsent(
        type,
        name -> {
          String outer = StringUtils.substringBefore(name, "$");
          String simple = outer.substring(outer.lastIndexOf('.') + 1);
          Pattern declares =
              Pattern.compile(
                  "\\b(class|record|enum|interface)\\s+" + Pattern.quote(simple) + "\\b");
          List<Source> inPackage =
              sources.stream().filter(one -> isIn(one, ClassUtils.getPackageName(outer))).toList();
          return Stream.concat(
                  inPackage.stream()
                      .filter(one -> declares.matcher(one.text).find())
                      .sorted(Comparator.comparing(one -> !one.path.endsWith(simple + ".java"))),
                  inPackage.stream().filter(one -> one.path.endsWith(simple + ".java")))
              .findFirst();
        });
  }

  private static boolean isIn(Source source, String packageName) {
    Matcher declared = Pattern.compile("(?m)^\\s*package\\s+([^\\s;]+)\\s*;").matcher(source.text);
    return packageName.equals(declared.find() ? declared.group(1) : "");
  }
}
