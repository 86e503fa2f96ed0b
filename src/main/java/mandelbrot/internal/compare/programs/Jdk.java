package mandelbrot.internal.compare.programs;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.process.Launch;

/** A Java installation on which to run variants and Java programs. */
public record Jdk(Path home, String version) {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d{1,4})[^\"]*)\"");

  /** The directories that hold JDKs. The launcher needs them before Java runs, and has a copy. */
  static final List<String> PLACES =
      List.of(
          "/usr/lib/jvm",
          "/usr/lib64/jvm",
          "/usr/java",
          "/opt/java",
          "/Library/Java/JavaVirtualMachines",
          "~/Library/Java/JavaVirtualMachines",
          "~/.sdkman/candidates/java",
          "~/.jdks",
          "/opt/homebrew/opt",
          "/usr/local/opt",
          "/home/linuxbrew/.linuxbrew/opt");

  /** Where a package may keep Java's own directory. The launcher has these too. */
  static final List<String> INSIDES =
      List.of("", "/Contents/Home", "/libexec", "/libexec/openjdk.jdk/Contents/Home");

  /** A JVM that crashes would otherwise leave its reports in the working directory. */
  static final List<String> NO_CRASH_FILES =
      List.of("-XX:+ErrorFileToStderr", "-XX:-DumpReplayDataOnError");

  /** The one that is running. */
  public static Jdk current() {
    return new Jdk(Path.of(System.getProperty("java.home")), System.getProperty("java.version"));
  }

  /** The one that {@code --jdk} means by a version or a directory. */
  public static Jdk named(String text) throws IOException {
    return text.matches("\\d+(\\.\\d+)*") && !Files.exists(Path.of(text, "release"))
        ? withVersion(text, installed().stream().distinct().filter(Jdk::starts).toList())
        : at(Path.of(text));
  }

  /** The one in that directory, which must be Java 17 or newer. */
  public static Jdk at(Path directory) throws IOException {
    Path home =
        INSIDES.stream()
            .map(inside -> Path.of(directory + inside))
            .filter(candidate -> Files.exists(candidate.resolve("release")))
            .findFirst()
            .orElse(directory);
    Path release = home.resolve("release");
    Matcher version = VERSION.matcher(Files.exists(release) ? Files.readString(release) : "");
    if (!version.find() || !Files.isDirectory(home.resolve("bin"))) {
      throw new IOException(home + " is not a JDK: name the directory that holds bin and release");
    }
    if (Integer.parseInt(version.group(2)) < 17) {
      throw new IOException(
          home + " is Java " + version.group(1) + "; the suite needs 17 or newer");
    }
    Jdk jdk = new Jdk(home.toAbsolutePath(), version.group(1));
    if (Launch.find(jdk.tool("java"), Launch.HERE).isEmpty()) {
      throw new IOException(home + " has no bin/java that this system can run");
    }
    return jdk;
  }

  /** The newest of those with a version such as 17 or 17.0.9; a full JDK before a JRE. */
  public static Jdk withVersion(String version, List<Jdk> jdks) throws IOException {
    String found = jdks.stream().map(Jdk::version).distinct().sorted().collect(joining(", "));
    String none = "found no JDK %s, only %s; name its directory instead";
    return jdks.stream()
        .filter(jdk -> jdk.version().matches(Pattern.quote(version) + "(\\D.*)?"))
        .max(Comparator.comparing(Jdk::hasCompiler).thenComparing(Jdk::numbers, Arrays::compare))
        .orElseThrow(() -> new IOException(none.formatted(version, found)));
  }

  /**
   * The running one, those beside it, and those in the usual places or in JAVA_HOME_* variables.
   */
  public static List<Jdk> installed() {
    Stream<File> inUsualPlaces =
        Stream.concat(Stream.of(current().home() + "/.."), PLACES.stream()).flatMap(Jdk::filesIn);
    Stream<File> named =
        System.getenv().entrySet().stream()
            .filter(variable -> variable.getKey().startsWith("JAVA_HOME"))
            .map(variable -> new File(variable.getValue()));
    List<Jdk> jdks = new ArrayList<>(List.of(current()));
    for (File directory : Stream.concat(named, inUsualPlaces).toList()) {
      try {
        jdks.add(at(directory.getCanonicalFile().toPath()));
      } catch (IOException ignored) {
        // It is something else, or too old.
      }
    }
    return jdks;
  }

  private static Stream<File> filesIn(String place) {
    File[] files =
        new File(
                place.replaceFirst("^~", Matcher.quoteReplacement(System.getProperty("user.home"))))
            .listFiles();
    return files == null ? Stream.of() : Stream.of(files).sorted();
  }

  /** One for another processor or system does not. Java answers this option without a JVM. */
  private boolean starts() {
    try {
      ProcessBuilder java = new ProcessBuilder(tool("java"), "-fullversion");
      java.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
      return java.start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** The 17 of 17.0.15. */
  public int feature() {
    return numbers()[0];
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

  /**
   * The same for one of Main's tasks, with the start-up cache that the launcher has checked for
   * this JVM. None if there is no cache, or this is another JDK.
   */
  Optional<List<String>> cachedHelper(String task) {
    String cache = System.getProperty("mandelbrot.cache", "");
    if (cache.isEmpty() || !Descriptors.isSameFile(home, current().home)) {
      return Optional.empty();
    }
    return Optional.of(
        java(
            NO_CRASH_FILES,
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:SharedArchiveFile=" + Path.of(cache, "classes"),
                // A cache that does not suit the user's options is no error of the program's.
                feature() >= 25 ? "-Xlog:cds=off,aot=off" : "-Xlog:cds=off",
                "-Dmandelbrot.task=" + task,
                "-cp",
                Build.location().toString(),
                "@" + Path.of(cache, "flags"))));
  }

  /** The command for one of the suite's own small programs, too short-lived to repay C2's work. */
  public List<String> helper(Class<?> main, List<String> flags) {
    // It may run in another directory.
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(part -> new File(part).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    List<String> command = java(NO_CRASH_FILES, List.of("-XX:TieredStopAtLevel=1"));
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, main.getName()));
    return command;
  }
}
