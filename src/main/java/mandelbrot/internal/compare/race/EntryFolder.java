package mandelbrot.internal.compare.race;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.output.FileErrors;
import org.jspecify.annotations.Nullable;

/**
 * The files that are kept of one entry. The folder is created with the first file, and never reuses
 * an existing one.
 */
final class EntryFolder {
  /** In letters, each of which may take four of the 255 bytes that a name can have. */
  private static final int LONGEST_NAME = 60;

  private final Path parent;
  private final boolean keepsStderr;
  private final String name;
  private final String entry;
  private final int size;
  private final Consumer<Warning> warnings;
  private @Nullable Path folder;

  EntryFolder(Rules rules, String entry, int size, Consumer<Warning> warnings) {
    Path profiles =
        Profilers.directoryNamedBy(rules.profilers()).orElse(Path.of("mandelbrot-profiles"));
    parent = requireNonNullElse(rules.keep(), profiles);
    keepsStderr = rules.keep() != null;
    this.entry = entry;
    this.size = size;
    this.warnings = warnings;
    String plain = entry.replaceAll("[^\\p{L}\\p{M}\\p{N}.=+]+", "-").replaceAll("^[-.]+|-$", "");
    name = plain.isEmpty() ? "entry" : plain.replaceFirst("(.{" + LONGEST_NAME + "}).+", "$1");
  }

  /** Collects one run's standard error. Closing it adds that to the folder, under a heading. */
  final class Stderr extends ByteArrayOutputStream {
    private Stderr(String run) {
      writeBytes(("== " + run + "\n").getBytes(UTF_8));
    }

    @Override
    public void close() {
      try {
        Files.write(folder().resolve("stderr.txt"), toByteArray(), CREATE, APPEND);
      } catch (IOException e) {
        warnOfLoss(e);
      }
    }
  }

  /** Null without {@code --keep}. */
  @Nullable Stderr stderr(String run) {
    return keepsStderr ? new Stderr(run) : null;
  }

  /** Copies the files in a directory, and has those lines name each by its new path. */
  void adopt(Path directory, List<String> lines) {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        Path kept = Files.copy(file, folder().resolve(requireNonNull(file.getFileName())));
        if (lines.stream().noneMatch(line -> line.contains(file.toString()))) {
          lines.add(file.toString());
        }
        lines.replaceAll(line -> line.replace(file.toString(), kept.toString()));
      }
    } catch (IOException e) {
      warnOfLoss(e);
    }
  }

  private void warnOfLoss(IOException e) {
    warnings.accept(Warning.Kind.FILES_NOT_KEPT.of(entry, FileErrors.cause(e)));
  }

  private Path folder() throws IOException {
    for (int copy = 1; folder == null; copy++) {
      Files.createDirectories(parent);
      try {
        folder = Files.createDirectory(parent.resolve(copy == 1 ? name : name + "-" + copy));
        if (copy > 1) {
          warnings.accept(Warning.Kind.FOLDER_TAKEN.of(parent.resolve(name), entry, size, folder));
        }
      } catch (FileAlreadyExistsException taken) {
        // The next number may be free.
      }
    }
    return folder;
  }
}
