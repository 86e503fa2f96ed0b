package mandelbrot.internal.compare.programs;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.UsageException;

/** A named set of flags for a JVM. */
public record JvmFlags(String name, List<String> words) {
  /** No flags: the JVM's defaults. */
  public static final JvmFlags NONE = new JvmFlags(Key.NO_FLAGS, List.of());

  private static final String CLASS_PATH = "--class-path=";
  private static final String TAKES_A_VALUE =
      "--(add-(exports|modules|reads)|limit-modules|(upgrade-)?module-path|patch-module)";
  private static final Pattern FOR_COMPILER =
      Pattern.compile("--enable-preview|" + TAKES_A_VALUE + "=.*");

  /** Reads {@code NAME=FLAGS}, or flags alone, which are then their own name. */
  public static JvmFlags parse(String spec) {
    if (spec.strip().startsWith("-")) {
      return new JvmFlags(spec.strip(), ShellWords.of(spec));
    }
    int equals = spec.indexOf('=');
    String name = spec.substring(0, Math.max(0, equals)).strip();
    if (name.isEmpty()) {
      throw new UsageException(
          "expected NAME=FLAGS, such as g1=-XX:+UseG1GC or default=, not '" + spec + "'");
    }
    return new JvmFlags(name, ShellWords.of(spec.substring(equals + 1)));
  }

  /**
   * The same, with the recordings and logs that would go to the working directory sent to another.
   */
  public JvmFlags writingTo(Path directory) {
    List<String> flags = new ArrayList<>();
    for (String flag : words) {
      boolean recording =
          flag.startsWith("-XX:StartFlightRecording") && !flag.contains("filename=");
      flags.add(
          recording ? flag + (flag.contains("=") ? "," : "=") + "filename=" + directory : flag);
      if (flag.matches("-XX:\\+Log(Compilation|VMOutput)")
          && words.stream().noneMatch(word -> word.startsWith("-XX:LogFile="))) {
        flags.add("-XX:LogFile=" + directory.resolve("hotspot-%p.log"));
      }
    }
    return new JvmFlags(name, flags);
  }

  /** Whether the JVM would write such files. */
  public boolean writesFiles() {
    return !writingTo(Path.of("")).equals(this);
  }

  /** The flags that javac needs too, each as one word. */
  List<String> forCompiler() {
    return joined().stream().filter(flag -> FOR_COMPILER.matcher(flag).matches()).toList();
  }

  /** A class path that starts with {@code own}, and goes on with what these flags name. */
  String classPathAfter(String own) {
    return joined().stream()
        .filter(flag -> flag.startsWith(CLASS_PATH))
        .map(flag -> File.pathSeparator + flag.substring(CLASS_PATH.length()))
        .collect(joining("", own, ""));
  }

  /** The flags without a class path, for a command that has one of its own. */
  public List<String> withoutClassPath() {
    return joined().stream().filter(flag -> !flag.startsWith(CLASS_PATH)).toList();
  }

  /**
   * The flags without a class path, rewritten so that what the JVM itself prints goes to standard
   * error, not into the picture.
   */
  List<String> loggingToStderr() {
    if (words.isEmpty()) {
      return words;
    }
    List<String> flags =
        new ArrayList<>(
            List.of("-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xlog:all=warning:stderr"));
    for (String flag : withoutClassPath()) {
      if (flag.startsWith("-XX:StartFlightRecording")) {
        flags.add("-Xlog:jfr+startup=error:stderr");
      }
      String log = asLog(flag);
      // -Xlog:WHAT:WHERE:HOW, in which WHERE is standard output unless it says otherwise.
      flags.add(
          log.replaceFirst(
              "^(-Xlog:(?!disable|async|help)[^:]*)(?::(?:stdout)?(:.*)?)?$", "$1:stderr$2"));
    }
    return flags;
  }

  /** An older flag that prints to standard output, in a form that can print elsewhere. */
  private static String asLog(String flag) {
    return switch (flag) {
      case "-Xlog" -> "-Xlog:all";
      case "-verbose", "-verbose:class" -> "-Xlog:class+load";
      case "-verbose:gc", "-XX:+PrintGC" -> "-Xlog:gc";
      case "-XX:+PrintGCDetails" -> "-Xlog:gc*";
      case "-verbose:jni" -> "-Xlog:jni+resolve=debug";
      case "-verbose:module" -> "-Xlog:module+load";
      case "--show-version" -> "-showversion";
      default -> flag;
    };
  }

  /** With each option that takes its value as a second word written as {@code --option=value}. */
  private List<String> joined() {
    List<String> joined = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word =
          words
              .get(i)
              .replaceFirst("^-(cp|classpath)$", "--class-path")
              .replaceFirst("^-p$", "--module-path");
      joined.add(
          word.matches(TAKES_A_VALUE + "|--add-opens|--class-path") && i + 1 < words.size()
              ? word + "=" + words.get(++i)
              : word);
    }
    return joined;
  }
}
