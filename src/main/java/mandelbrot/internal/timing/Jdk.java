package mandelbrot.internal.timing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Java installation on which to run variants. */
public record Jdk(Path home, String version) {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d{1,4})[^\"]*)\"");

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

  String java() {
    return home.resolve("bin").resolve("java").toString();
  }
}
