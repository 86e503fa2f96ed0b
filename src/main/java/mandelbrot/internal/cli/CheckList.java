package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import mandelbrot.internal.image.OutputFile;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.DiffPicture;
import org.jspecify.annotations.Nullable;

/** Prints the checks of {@code verify} as they come, and then the verdict. */
final class CheckList {
  private final Terminal terminal;
  private final @Nullable Path diffFile;
  private boolean diffDrawn;
  private int passed;
  private int failed;
  private int skipped;
  private boolean missedNamed;

  CheckList(Terminal terminal, @Nullable Path diffFile) {
    this.terminal = terminal;
    this.diffFile = diffFile;
  }

  void add(String name, Check check) throws IOException {
    String size = check.size() == 0 ? "?" : "" + check.size();
    String detail = check.passed() ? check.digest() + " matches " + check.source() : check.status();
    terminal.println(
        "%s  %-17s N=%-7s %s"
            .formatted(
                check.passed() ? "ok    " : terminal.verdict(false),
                Printable.of(name),
                size,
                Printable.of(detail)));
    for (String sentence : check.diagnosis()) {
      terminal.println("        " + sentence);
    }
    if (check.passed()) {
      passed++;
    } else {
      failed++;
    }
    DiffPicture diff = check.diff();
    if (diffFile != null && diff != null && !diffDrawn) {
      OutputFile.write(diffFile, diff.png());
      diffDrawn = true;
      terminal.println("        The differences are drawn in " + diffFile + ".");
    }
  }

  /** A variant that was asked for by name keeps the run from passing. */
  void skip(String name, String why, boolean named) throws IOException {
    terminal.println("skipped %-17s %s".formatted(name, why));
    skipped++;
    missedNamed |= named;
  }

  int conclude() throws IOException {
    if (diffFile != null && !diffDrawn) {
      terminal.println("No differing pixels were found, so " + diffFile + " was not written.");
    }
    boolean good = passed > 0 && failed == 0 && !missedNamed;
    terminal.println(
        terminal.verdict(good)
            + ": "
            + passed
            + " ok, "
            + failed
            + " failed, "
            + skipped
            + " skipped");
    if (good) {
      return ExitCode.OK;
    }
    return failed == 0 && missedNamed ? ExitCode.UNAVAILABLE : ExitCode.FAILED;
  }
}
