package mandelbrot.internal.machine;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.zip.CRC32;

/** This build of the suite: its version, and where it runs from. */
public final class Build {
  /** A jar's last bytes hold its central directory, which has a checksum of every entry. */
  private static final int JAR_TAIL = 512 * 1024;

  private Build() {}

  public static String version() {
    try (InputStream in = Build.class.getResourceAsStream("/mandelbrot/version.txt")) {
      return new String(requireNonNull(in).readAllBytes(), US_ASCII).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the user typed to start the suite. */
  public static String commandName() {
    return System.getProperty("mandelbrot.name", "mandelbrot");
  }

  /** A script that starts this very jar and never rebuilds; none under plain {@code java -jar}. */
  public static Optional<String> launcher() {
    return Optional.ofNullable(System.getProperty("mandelbrot.launcher"));
  }

  /** The jar, or the directory of classes, that holds the suite. */
  public static File location() {
    try {
      return new File(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What a jar's manifest grants, as flags: a Java started with -cp does not read it. */
  public static List<String> manifestFlags(File file) throws IOException {
    List<String> flags = new ArrayList<>();
    if (file.isFile()) {
      try (JarFile jar = new JarFile(file)) {
        Attributes manifest = jar.getManifest().getMainAttributes();
        for (String key : List.of("Add-Exports", "Add-Opens", "Enable-Native-Access")) {
          for (String value : requireNonNullElse(manifest.getValue(key), "").split("\\s+", -1)) {
            if (!value.isEmpty()) {
              String target = key.startsWith("Add") ? value + "=ALL-UNNAMED" : value;
              flags.add("--" + key.toLowerCase(Locale.ROOT) + "=" + target);
            }
          }
        }
      }
    }
    return flags;
  }

  /** A checksum that changes whenever the code does. */
  static String identity() {
    try (RandomAccessFile jar = new RandomAccessFile(location(), "r")) {
      byte[] tail = new byte[(int) Math.min(JAR_TAIL, jar.length())];
      jar.seek(jar.length() - tail.length);
      jar.readFully(tail);
      CRC32 crc = new CRC32();
      crc.update(tail);
      return Long.toHexString(crc.getValue());
    } catch (IOException notInJar) {
      return "unpackaged";
    }
  }
}
