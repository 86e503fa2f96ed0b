package mandelbrot.internal.startup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mandelbrot.internal.machine.Build;

/**
 * Makes the start-up cache when the launcher has found no sound one. Its directory then holds:
 *
 * <ul>
 *   <li>{@code classes}: the JVM's archive of the classes that renders or the commands load, dated
 *       like the jar.
 *   <li>{@code vector.jar}, {@code flags} and {@code hints}: see {@link CacheFlags} and {@link
 *       JitFlags}.
 *   <li>{@code stamp}, written last: their checksums, dated like the JDK's classes.
 *   <li>{@code failed}, if the last attempt failed: the reason.
 *   <li>{@code paused}, if the last two failed: the launcher then waits an hour.
 * </ul>
 */
public record CacheMaker(CacheDirectory directory, List<String> checksum, List<String> java) {
  /** Twice the disk space that making a cache takes. With less free, a later run tries again. */
  private static final long MIN_FREE_BYTES = 128L << 20;

  /** How the launcher ends the name of the commands' cache. Theirs would slow a render's start. */
  private static final String COMMANDS = "-commands";

  private static final Duration STEP_TIMEOUT = Duration.ofMinutes(3);
  private static final Path JAR = Build.location().toPath();
  private static final Path JDK = Path.of(System.getProperty("java.home"), "lib", "modules");

  /**
   * Does nothing if another process is making the cache, or has made it meanwhile.
   *
   * @param args the directory; the stamp that the launcher saw there; the command that prints a
   *     stamp; {@code --}; and Java with its flags
   * @param main the class that the cache is to start
   */
  public static void run(List<String> args, Class<?> main)
      throws IOException, InterruptedException {
    Path path = Path.of(args.get(0));
    int dashes = args.indexOf("--");
    try (CacheDirectory directory = CacheDirectory.claim(path, JAR, JDK)) {
      if (directory != null && !wasMadeSince(args.get(1), directory)) {
        directory.removeUselessSiblings();
        if (path.toFile().getUsableSpace() >= MIN_FREE_BYTES) {
          new CacheMaker(directory, args.subList(2, dashes), args.subList(dashes + 1, args.size()))
              .attempt(main);
        }
      }
    }
  }

  /** No two stamps are alike, since the file of flags tells when it was written. */
  private static boolean wasMadeSince(String seen, CacheDirectory directory) throws IOException {
    // Only digits are compared, and only up to a NUL, because bash may read damaged text otherwise.
    String digits = directory.read("stamp").split("\0", -1)[0].replaceAll("\\D", "");
    return !digits.isEmpty() && !digits.equals(seen.replaceAll("\\D", ""));
  }

  private void attempt(Class<?> main) throws IOException, InterruptedException {
    boolean failedBefore = Files.exists(directory.file("failed"));
    directory.clear();
    try {
      make(main);
    } catch (IOException | RuntimeException | LinkageError e) {
      String output = directory.read("log");
      directory.clear();
      Files.writeString(directory.file("failed"), e + "\n" + output);
      if (failedBefore) {
        Files.createFile(directory.file("paused"));
      }
    }
  }

  private void make(Class<?> main) throws IOException, InterruptedException {
    boolean forCommands = directory.path().toString().endsWith(COMMANDS);
    List<String> flags = CacheFlags.prepare(directory.file("vector.jar"), forCommands);
    // The Java of an attempt that was killed may still be writing its own draft.
    Path draft = directory.file("draft-" + ProcessHandle.current().pid());
    String output = CacheFlags.AHEAD_OF_TIME ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=";
    List<String> start = new ArrayList<>(java);
    List<String> hints = JitFlags.of(JAR);
    start.addAll(hints);
    start.addAll(flags);
    start.addAll(List.of("-cp", JAR.toString()));
    String kind = forCommands ? "commands" : "renders";
    run(start, output + draft, "-Dmandelbrot.task=load-classes", main.getName(), kind);
    directory.clearSamples();
    // Java can report success for a cache that it could not write whole.
    start.add("-XX:SharedArchiveFile=" + draft);
    run(start, "-Xshare:on", "-XX:+VerifySharedSpaces", "-version");
    copyDate(JAR, Files.move(draft, directory.file("classes"), ATOMIC_MOVE));
    if (!checksum.contains(directory.file("classes").toString())) {
      flags.addAll(List.of("-XX:+VerifySharedSpaces", "-Xlog:cds*=off"));
    }
    flags.add(main.getName());
    CacheFlags.write(directory.file("flags"), flags);
    CacheFlags.write(directory.file("hints"), hints);
    run(checksum);
    copyDate(JDK, directory.file("log"));
    Files.move(directory.file("log"), directory.file("stamp"), ATOMIC_MOVE);
  }

  /** Runs a command, and leaves what it printed in the log. */
  private void run(List<String> start, String... rest) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(start);
    command.addAll(List.of(rest));
    Process process =
        new ProcessBuilder(command)
            .directory(directory.file("").toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.to(directory.file("log").toFile()))
            .start();
    if (!process.waitFor(STEP_TIMEOUT.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
      process.destroyForcibly();
      throw new IOException("this failed: " + String.join(" ", command));
    }
  }

  private static void copyDate(Path from, Path to) throws IOException {
    FileTime date = Files.getLastModifiedTime(from);
    if (!Files.getLastModifiedTime(Files.setLastModifiedTime(to, date)).equals(date)) {
      throw new IOException("this file system cannot keep the date of " + from);
    }
  }
}
