package mandelbrot.internal.verify.diagnose.wording;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The remedies that depend on what wrote the output.
 *
 * @param threw whether its standard error shows an uncaught exception
 */
public record Advice(Language language, boolean threw) {
  /** For a file, of whose writer nothing is known. */
  public static final Advice GENERAL = new Advice(Language.NATIVE_OR_UNKNOWN, false);

  private static final Pattern EXCEPTION =
      Pattern.compile("Exception in thread|Traceback \\(most recent|panicked at|\\n\\tat ");

  /** What a program is written in, as far as its command line shows. */
  public enum Language {
    JAVA("java|.*\\.jar", "an OutputStream, not a Writer or print"),
    PYTHON("(python|pypy)[\\d.]*|.*\\.py", "sys.stdout.buffer"),
    JAVASCRIPT("node|deno|bun|.*\\.m?js", "process.stdout, as a Buffer"),
    NATIVE_OR_UNKNOWN(".*", "a binary stream");

    private final Pattern command;
    private final String binaryStream;

    Language(String fileName, String binaryStream) {
      command = Pattern.compile("(.*/)?(" + fileName + ")");
      this.binaryStream = binaryStream;
    }
  }

  /** For a program that was started by that command, which may be a line for a shell. */
  public static Advice forProgram(List<String> command, String stderr) {
    List<String> words = List.of(String.join(" ", command).split("[\\s'\"]+"));
    Language language =
        Stream.of(Language.values())
            .filter(each -> words.stream().anyMatch(each.command.asMatchPredicate()))
            .findFirst()
            .orElse(Language.NATIVE_OR_UNKNOWN);
    return new Advice(language, EXCEPTION.matcher(stderr).find());
  }

  /** How to write bytes so that nothing translates them. */
  public String writeBytes() {
    return "Write bytes to " + language.binaryStream + ".";
  }

  /** Where a fused multiply-add comes from. Only compilers to native code make one unasked. */
  public String fusing() {
    return language == Language.NATIVE_OR_UNKNOWN
        ? "GCC and Clang fuse x*(2.0/N) - 1.5 under -march=native, unless given -ffp-contract=off."
        : "That happens only if the program calls an fma function.";
  }
}
