package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.process.Windows;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * Someone else's program, given as {@code NAME=COMMAND {n}}.
 *
 * <p>The name is what comes before the first {@code =}, not counting a leading one. There is no
 * name if that text reads as a command: it starts with a path ({@code /}, {@code ./}, {@code ../},
 * {@code ~/}) or with {@code env}, it holds an option ({@code -x} after a space) or a placeholder,
 * or a placeholder follows the {@code =} directly. So a command that starts with {@code VAR=value}
 * needs a name in front.
 *
 * @param name as given, or else the command; not made printable
 * @param command in the shell's syntax, with {@code {n}} for the size and {@code {threads}} for the
 *     thread count
 * @param build a command to run once beforehand
 */
public record CommandProgram(String name, String command, @Nullable String build)
    implements Program {
  private static final String SIZE = "{n}";
  private static final String THREADS = "{threads}";
  private static final Pattern VALUE_THEN_PROGRAM = Pattern.compile("(\\S+)\\s+[^\\s{-]");
  private static final Pattern READS_AS_COMMAND =
      Pattern.compile("^['\"]?(\\.{0,2}|~)/|^env\\s|\\s-\\S|\\{(n|threads)}");

  /**
   * Reads {@code NAME=COMMAND} or {@code COMMAND}.
   *
   * @throws UsageException if it has no program, or a quote is not closed
   */
  public static CommandProgram parse(String spec) {
    // Trailing blanks stay, as a backslash may quote one.
    String text = spec.stripLeading().replaceFirst("[\\r\\n]\\s*\\z", "");
    int equals = text.indexOf('=', 1);
    boolean named =
        equals > 0
            && !READS_AS_COMMAND.matcher(text.substring(0, equals)).find()
            && !Windows.startsWithPath(text)
            && !text.startsWith(SIZE, equals + 1)
            && !text.startsWith(THREADS, equals + 1);
    String command = named ? text.substring(equals + 1).stripLeading() : text;
    if (!named && text.startsWith("=")) {
      throw new UsageException("the name before = is empty in: " + Printable.of(spec));
    }
    List<String> words = ShellWords.split(command).orElse(null);
    if (words != null && (words.isEmpty() || words.get(0).isEmpty())) {
      throw new UsageException(
          "the command is empty in '" + Printable.of(spec) + "'; expected NAME=COMMAND {n}");
    }
    if (ShellWords.of(withSize(command)).stream().noneMatch(word -> word.contains(SIZE))) {
      throw new UsageException(
          "the command would get its size in a comment; put {n} before the # in: "
              + Printable.of(spec));
    }
    return new CommandProgram((named ? text.substring(0, equals) : text).strip(), command, null);
  }

  Launch launch(int size, int threads, Duration timeout) {
    return Launch.of(
        withSize(command).replace(SIZE, "" + size).replace(THREADS, "" + threads), timeout);
  }

  private static String withSize(String command) {
    return command.contains(SIZE) ? command : command + " " + SIZE;
  }

  @Override
  public boolean isThreaded() {
    return command.contains(THREADS);
  }

  @Override
  public boolean takesJvm() {
    return false;
  }

  @Override
  public Prepared prepare(RunConditions conditions, Preparations preparations) throws IOException {
    Launch launch =
        launch(conditions.size(), conditions.settings().threads(), conditions.timeout())
            .in(conditions.directory());

    if (build != null) {
      preparations.once(
          Launch.of(build, conditions.timeout()).in(conditions.directory()),
          why -> new EntryFailure("build failed", why));
    }
    if (looksLikeAssignment()) {
      String remedy = ShellWords.join(List.of("mine=env " + name() + "=" + command));
      throw new EntryFailure(
          "not found",
          List.of(
              name() + " was taken as the entry's name, and what follows = is no program to time.",
              "To set a variable, put a name in front: --exec " + remedy));
    }
    return new Prepared(launch, new Recipe(launch.commandLine(), build, Recipe.Start.OTHER), null);
  }

  /** The version of the Java that its command starts by name, or null if it starts none. */
  public @Nullable String javaVersion() {
    List<String> words = ShellWords.of(command);
    if (!words.get(0).matches("(.*[/\\\\])?java(\\.exe)?")) {
      return null;
    }
    try {
      Path java =
          Launch.find(words.get(0), Launch.HERE)
              .orElseThrow(IOException::new)
              .toPath()
              .toRealPath();
      return Jdk.at(java.resolve("../..").normalize()).version();
    } catch (IOException e) {
      return "of an unknown version";
    }
  }

  /**
   * Whether {@code NAME=COMMAND} was surely meant as {@code VAR=value prog}. The name then looks
   * like a variable's, and the command's first word, with another after it, is a number, true,
   * false or no known program.
   */
  boolean looksLikeAssignment() {
    Matcher value = VALUE_THEN_PROGRAM.matcher(command);
    if (!name.matches("[A-Z_][A-Z0-9_]+") || !value.lookingAt()) {
      return false;
    }
    // In a command for a shell, the first word may also be one of its built-ins.
    return value.group(1).matches("\\d+|true|false")
        || ShellWords.split(command)
            .filter(words -> Launch.find(words.get(0), Launch.HERE).isEmpty())
            .isPresent();
  }
}
