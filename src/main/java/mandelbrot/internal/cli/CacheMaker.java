package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.variant.simd.ModuleCopy;
import org.apache.commons.io.FileUtils;

/**
 * A program that makes the launcher's start-up cache, and removes those that can no longer serve.
 * Each cache has a directory, ROOT/JAR/JDK, which holds:
 *
 * <ul>
 *   <li>{@code classes.jsa}, or {@code classes.aot} and {@code vector.jar}. The classes are dated
 *       like the suite's jar.
 *   <li>{@code flags}: what the jar's manifest grants. Java caches the effect of flags only.
 *   <li>{@code stamp}, written last: their checksums. It is dated like the JDK's classes.
 *   <li>{@code inputs}: where that jar and those classes are.
 *   <li>{@code failed}, if the last attempt did: why. It is dated when the next may be made.
 * </ul>
 */
final class CacheMaker {
  /** Twice what making a cache takes. With less, it is left to a later run. */
  private static final long ROOM = 64L << 20;

  /** After two failures in a row, so that a Java that can make no cache is not asked every time. */
  private static final Duration PAUSE = Duration.ofHours(1);

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path jar = Build.location().toPath();
  private final Path jdk = Path.of(System.getProperty("java.home"), "lib", "modules");
  private final Path cache;
  private final Path directory;
  private final Path log;

  private CacheMaker(Path cache) {
    this.cache = cache;
    directory = requireNonNull(cache.getParent());
    log = directory.resolve("log");
  }

  /**
   * The arguments are the cache's file, the command that prints a stamp, {@code --}, and Java with
   * its flags.
   */
  @SuppressWarnings("try") // The lock is only held.
  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> args = List.of(arguments);
    int dashes = args.indexOf("--");
    CacheMaker maker = new CacheMaker(Path.of(args.get(0)));
    Path root = requireNonNull(requireNonNull(maker.directory.getParent()).getParent());
    try (FileChannel file = FileChannel.open(root.resolve("lock"), WRITE);
        FileLock lock = file.tryLock()) {
      // A run that is not the first goes on without the cache, or with the one made meanwhile.
      if (lock != null) {
        sweep(root.toFile());
        List<String> checksum = args.subList(1, dashes);
        if (!maker.matchesStamp(checksum) && root.toFile().getUsableSpace() >= ROOM) {
          maker.attempt(checksum, args.subList(dashes + 1, args.size()));
        }
      }
    }
  }

  private boolean matchesStamp(List<String> checksum) throws InterruptedException {
    try {
      run(checksum);
      return Files.mismatch(log, directory.resolve("stamp")) < 0;
    } catch (IOException incomplete) {
      return false;
    } finally {
      log.toFile().delete();
    }
  }

  private void attempt(List<String> checksum, List<String> java)
      throws IOException, InterruptedException {
    Path failed = directory.resolve("failed");
    Duration pause = Files.exists(failed) ? PAUSE : Duration.ZERO;
    empty();
    try {
      make(checksum, java);
    } catch (IOException e) {
      String output = read(log);
      empty();
      Files.writeString(failed, e + "\n" + output);
      failed.toFile().setLastModified(System.currentTimeMillis() + pause.toMillis());
    }
  }

  private void empty() throws IOException {
    FileUtils.deleteQuietly(directory.toFile());
    Files.createDirectories(directory);
    Files.write(directory.resolve("inputs"), List.of(jar.toString(), jdk.toString()));
  }

  private void make(List<String> checksum, List<String> java)
      throws IOException, InterruptedException {
    boolean aheadOfTime = cache.toString().endsWith(".aot");
    if (aheadOfTime) {
      ModuleCopy.write(directory.resolve("vector.jar"));
    }
    // The Java of an attempt that was killed may still be writing its own draft.
    Path draft = directory.resolve("draft-" + ProcessHandle.current().pid());
    String output = (aheadOfTime ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + draft;
    String flags = "@" + Files.write(directory.resolve("flags"), Build.manifestFlags());
    run(
        java,
        output,
        "-Dmandelbrot.rehearse=true",
        flags,
        "-cp",
        jar.toString(),
        Main.class.getName());
    // Java can report success for a cache that it could not write whole.
    String input = "-XX:SharedArchiveFile=" + draft;
    run(
        java,
        input,
        flags,
        "-Xshare:on",
        "-XX:+VerifySharedSpaces",
        "-cp",
        jar.toString(),
        "-version");
    date(Files.move(draft, cache, ATOMIC_MOVE), jar);
    run(checksum);
    date(log, jdk);
    Files.move(log, directory.resolve("stamp"), ATOMIC_MOVE);
  }

  /** Runs a command, and leaves what it printed in the log. */
  private void run(List<String> start, String... rest) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(start);
    command.addAll(List.of(rest));
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.to(log.toFile()))
            .start();
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
      process.destroyForcibly();
      throw new IOException("this failed: " + String.join(" ", command));
    }
  }

  private static void date(Path file, Path like) throws IOException {
    Files.setLastModifiedTime(file, Files.getLastModifiedTime(like));
    if (!isDated(file, like)) {
      throw new IOException("this file system cannot keep the date of " + like);
    }
  }

  private static boolean isDated(Path file, Path like) throws IOException {
    return Files.exists(file)
        && Files.getLastModifiedTime(file).equals(Files.getLastModifiedTime(like));
  }

  private static void sweep(File root) throws IOException {
    for (File ofJar : list(root)) {
      for (File entry : list(ofJar)) {
        if (!mayServe(entry)) {
          FileUtils.deleteQuietly(entry);
        }
      }
      if (ofJar.isDirectory()) {
        // This succeeds only if it is empty.
        ofJar.delete();
      }
    }
  }

  /** Whether its jar and JDK are still there unchanged, or it records a failure with them. */
  private static boolean mayServe(File entry) throws IOException {
    List<File> inputs = read(entry.toPath().resolve("inputs")).lines().map(File::new).toList();
    if (inputs.size() != 2 || !inputs.stream().allMatch(File::exists)) {
      return false;
    }
    File aheadOfTime = new File(entry, "classes.aot");
    File classes = aheadOfTime.exists() ? aheadOfTime : new File(entry, "classes.jsa");
    return new File(entry, "failed").exists()
        || (isDated(classes.toPath(), inputs.get(0).toPath())
            && isDated(entry.toPath().resolve("stamp"), inputs.get(1).toPath()));
  }

  private static List<File> list(File directory) {
    File[] files = Files.isSymbolicLink(directory.toPath()) ? null : directory.listFiles();
    return files == null ? List.of() : List.of(files);
  }

  private static String read(Path file) throws IOException {
    return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }
}
