package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;

/** Why an entry cannot be prepared or timed. The message is its status, such as "build failed". */
public final class EntryFailure extends IOException {
  private final List<String> diagnosis;

  /** With a sentence or a line of the program's own for each line of the diagnosis. */
  public EntryFailure(String status, List<String> diagnosis) {
    super(status);
    this.diagnosis = diagnosis.stream().map(Printable::of).toList();
  }

  /** The same failure, or for any other exception one that does not blame the program. */
  public static EntryFailure of(IOException e) {
    return e instanceof EntryFailure failure ? failure : ours(List.of(FileErrors.cause(e)));
  }

  static EntryFailure ours(List<String> why) {
    Stream<String> lead = Stream.of("The trouble is the suite's, not the program's:");
    return new EntryFailure("not judged", Stream.concat(lead, why.stream()).toList());
  }

  /** As the check at that size, which could not be made. */
  public Check at(int size) {
    return Check.notRun(size, status(), diagnosis());
  }

  public String status() {
    return String.valueOf(getMessage());
  }

  public List<String> diagnosis() {
    return diagnosis;
  }
}
