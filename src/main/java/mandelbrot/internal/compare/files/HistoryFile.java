package mandelbrot.internal.compare.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.output.DirectoryLock;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file that results are saved into. They are added to what it holds, unless that is no more
 * than one race which nobody has annotated or is using, and the new one could be a baseline too.
 */
final class HistoryFile {
  /** More than an entry, and each of its runs, usually takes in JSON. */
  private static final int ENTRY_BYTES = 4096, RUN_BYTES = 160;

  private final Path path;
  private final boolean isRead;

  /** What the file held when the command started. */
  private final State first;

  /**
   * The file at one moment.
   *
   * @param digest of its text, which tells whether it has changed since
   * @param results those that must be kept; null if there are none
   * @param bytes how much they take in our layout
   */
  private record State(String digest, @Nullable ResultsFile results, long bytes) {
    static final State ABSENT = new State("", null, 0);
  }

  /**
   * Reads the file if there is one, and refuses it if it could not be added to.
   *
   * @param isRead whether this command also reads the file
   * @param isGate whether the command is a gate, whose race must never take a baseline's place
   */
  HistoryFile(Path path, boolean isRead, boolean isGate) {
    this.path = path;
    this.isRead = isRead;
    try {
      State found = state(State.ABSENT);
      first = !isGate && mayBeReplaced(found.results) ? new State(found.digest, null, 0) : found;
    } catch (IOException e) {
      throw new UsageException(e.getMessage());
    }
  }

  private boolean mayBeReplaced(@Nullable ResultsFile file) {
    return file != null
        && !isRead
        && file.snapshots.size() == 1
        && file.history().races().size() == 1
        && file.snapshots.get(0).userFields().values().isEmpty();
  }

  /** The file as it is now, which is {@code known} unless it has changed. */
  private State state(State known) throws IOException {
    if (!Files.isRegularFile(path)) {
      return State.ABSENT;
    }
    try {
      String text = TextFile.read(path, ResultsFile.MAX_MEGABYTES);
      String digest = DigestUtils.md5Hex(text);
      if (digest.equals(known.digest)) {
        return known;
      }
      if (!isRead && known.results == null && !text.contains('"' + ResultsFile.VERSION + '"')) {
        return new State(digest, null, 0);
      }
      ResultsFile.requireKnownVersion(text);
      if (text.indexOf('\ufffd') >= 0) {
        // That character may stand for a byte that is not UTF-8.
        TextFile.read(path, ResultsFile.MAX_MEGABYTES, CodingErrorAction.REPORT);
      }
      long bytes = Rewriting.sizeOf(text);
      requireReadable(bytes);
      return new State(digest, ResultsFile.parse(text), bytes);
    } catch (CharacterCodingException e) {
      throw refusal("some of its text would be lost; save it as UTF-8");
    } catch (IOException e) {
      throw refusal(FileErrors.cause(e));
    }
  }

  private IOException refusal(String why) {
    return new IOException("cannot update " + path + ": " + why);
  }

  /** The results that it held when the command started, if they are to be kept. */
  Optional<ResultsFile> kept() {
    return Optional.ofNullable(first.results);
  }

  /** Refuses now, before any timing is wasted, a file that could not take so many more runs. */
  void requireRoomFor(int entries, int runsOfEach) {
    try {
      requireReadable(first.bytes + entries * (ENTRY_BYTES + (long) RUN_BYTES * runsOfEach));
    } catch (IOException e) {
      throw new UsageException(refusal(FileErrors.cause(e)).getMessage());
    }
  }

  private static void requireReadable(long bytes) throws IOException {
    if (bytes > (long) ResultsFile.MAX_MEGABYTES << 20) {
      throw new IOException(
          "it would pass %s MB, and could not be read again; start a new file, or make fewer runs"
              .formatted(ResultsFile.MAX_MEGABYTES));
    }
  }

  /**
   * Saves the report, and the races of the files that it was read from. A new race first goes into
   * a small spare file, where it outlasts a failure or a kill.
   */
  void save(Report report, List<Snapshot> sources) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      OutputFile.write(path, Contents.of(report, List.of(), sources).bytes());
      return;
    }
    Path spare = sources.isEmpty() && Files.exists(path) ? spare(report) : null;
    try {
      DirectoryLock.holding(path, () -> add(report, sources));
    } catch (OutputFile.SavedBesideException e) {
      discard(spare);
      throw e;
    } catch (IOException e) {
      throw spare == null
          ? e
          : new IOException(FileErrors.cause(e) + ". The new results are in " + spare, e);
    }
    discard(spare);
  }

  private static void discard(@Nullable Path spare) throws IOException {
    if (spare != null) {
      Files.deleteIfExists(spare);
    }
  }

  /** Null if there is no room for it. */
  private @Nullable Path spare(Report report) {
    Path spare = path.resolveSibling("results-" + UUID.randomUUID() + ".json");
    try {
      OutputFile.write(spare, Contents.of(report, List.of(), List.of()).bytes());
      return spare;
    } catch (IOException e) {
      return null;
    }
  }

  /** The file is read anew, since another command may have saved into it meanwhile. */
  private void add(Report report, List<Snapshot> sources) throws IOException {
    ResultsFile old = state(first).results;
    byte[] bytes = Contents.of(report, old == null ? List.of() : old.snapshots, sources).bytes();
    try {
      requireReadable(bytes.length);
    } catch (IOException e) {
      throw refusal(FileErrors.cause(e));
    }
    OutputFile.write(path, bytes);
  }
}
