package mandelbrot.internal.compare.race.jmh;

import java.io.IOException;
import java.util.List;
import mandelbrot.internal.text.Printable;

/** Why a JMH fork gives no time. */
public final class ForkFailure extends IOException {
  private final String status;

  /** The message has a line for each sentence of the diagnosis. */
  ForkFailure(String status, String message) {
    super(message);
    this.status = status;
  }

  /** For a temporary directory that is full. */
  static ForkFailure noRoom(Throwable cause) {
    return new ForkFailure(
        "not judged",
        "The temporary directory has too little room for JMH and the picture ("
            + cause.getMessage()
            + ").\n"
            + "The trouble is the suite's, not the program's. Name another in JAVA_TOOL_OPTIONS"
            + " with -Djava.io.tmpdir=DIR.");
  }

  /** For a program that is right in a JVM of its own. {@code because} ends a sentence. */
  static ForkFailure cannotRunTwice(String because) {
    return new ForkFailure(
        "cannot run twice",
        "JMH calls main many times in one JVM, but " + because + "\nTime it without --jmh.");
  }

  public String status() {
    return status;
  }

  public List<String> diagnosis() {
    return String.valueOf(getMessage()).lines().map(Printable::of).toList();
  }
}
