package mandelbrot.internal.compare.programs;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Java installation on which to run variants and Java files. */
public record Jdk(Path home, String version) {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d{1,4})[^\"]*)\"");

  /** Where package managers, installers and IDEs put JDKs. */
  private static final List<String> SHELVES =
      List.of(
          "/usr/lib/jvm",
          "/usr/lib64/jvm",
          "/usr/java",
          "/opt/java",
          "/opt/homebrew/opt",
          "/usr/local/opt",
          "/home/linuxbrew/.linuxbrew/opt",
          "/Library/Java/JavaVirtualMachines",
          System.getProperty("user.home") + "/.sdkman/candidates/java",
          System.getProperty("user.home") + "/.jdks");

  /** The one that is running. */
  public static Jdk current() {
    return new Jdk(Path.of(System.getProperty("java.home")), System.getProperty("java.version"));
  }

  /** The one in that directory, which must be Java 17 or newer. */
  public static Jdk at(Path home) throws IOException {
    Path release = home.resolve("release");
    Matcher version = VERSION.matcher(Files.exists(release) ? Files.readString(release) : "");
    if (!version.find() || !Files.isDirectory(home.resolve("bin"))) {
      throw new IOException(home + " is not a JDK: name the directory that holds bin and release");
    }
    if (Integer.parseInt(version.group(2)) < 17) {
      throw new IOException(
          home + " is Java " + version.group(1) + "; the suite needs 17 or newer");
    }
    return new Jdk(home.toAbsolutePath(), version.group(1));
  }

  /** The newest of those with a version such as 17 or 17.0.9; a full JDK before a JRE. */
  public static Jdk withVersion(String version, List<Jdk> jdks) throws IOException {
    String found = jdks.stream().map(Jdk::version).distinct().sorted().collect(joining(", "));
    return jdks.stream()
        .filter(jdk -> jdk.version().matches(Pattern.quote(version) + "(\\D.*)?"))
        .max(Comparator.comparing(Jdk::hasCompiler).thenComparing(Jdk::numbers, Arrays::compare))
        .orElseThrow(
            () ->
                new IOException(
                    "found no JDK "
                        + version
                        + ", only "
                        + found
                        + "; name its directory instead"));
  }

  /**
   * The running one, those beside it, and those in the usual places or in JAVA_HOME_* variables.
   */
  public static List<Jdk> installed() {
    Stream<File> shelved =
        Stream.concat(Stream.of(current().home() + "/.."), SHELVES.stream())
            .map(shelf -> new File(shelf).listFiles())
            .filter(Objects::nonNull)
            .flatMap(files -> Stream.of(files).sorted());
    Stream<File> named =
        System.getenv().entrySet().stream()
            .filter(variable -> variable.getKey().startsWith("JAVA_HOME"))
            .map(variable -> new File(variable.getValue()));
    List<Jdk> jdks = new ArrayList<>(List.of(current()));
    for (File directory : Stream.concat(named, shelved).toList()) {
      for (String inside :
          List.of("", "Contents/Home", "libexec", "libexec/openjdk.jdk/Contents/Home")) {
        try {
          jdks.add(at(new File(directory, inside).getCanonicalFile().toPath()));
        } catch (IOException ignored) {
          // It is something else, or too old.
        }
      }
    }
    return jdks;
  }

  private int[] numbers() {
    return Stream.of(version.split("\\D+", -1))
        .filter(part -> part.matches("\\d{1,9}"))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  boolean hasCompiler() {
    return new File(tool("javac")).exists() || new File(tool("javac.exe")).exists();
  }

  String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  /** A java command, which the caller may add to. */
  List<String> java(List<String> flags, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(tool("java")));
    command.addAll(flags);
    command.addAll(arguments);
    return command;
  }

  /** The command for one of the suite's own small programs, too short-lived to repay C2's work. */
  public List<String> helper(Class<?> main, List<String> flags) {
    String classPath = System.getProperty("java.class.path");
    return java(flags, List.of("-XX:TieredStopAtLevel=1", "-cp", classPath, main.getName()));
  }
}
