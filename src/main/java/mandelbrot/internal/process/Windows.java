package mandelbrot.internal.process;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How Windows differs from Unix in writing, finding and starting a command. */
public final class Windows {
  static final boolean HERE = File.separatorChar == '\\';

  /** What only cmd understands. It expands a variable even within quotes. */
  static final String VARIABLE = "%";

  static final String SYNTAX = "&|<>^" + VARIABLE;

  /** Makes a directory unless it exists, and copies a file. */
  static final String COPY = "mkdir %s 2>nul & copy /y %s >nul";

  /** No start-up script, and the line loses only the outermost pair of quotes. */
  static final List<String> SHELL = List.of("cmd", "/d", "/s", "/c");

  /** A program's file ends in one of these, which need not be typed. */
  private static final List<String> SUFFIXES = List.of(".com", ".exe", ".bat", ".cmd");

  /** A backslash escapes only on the way to a double quote, and O'Brien is a directory's name. */
  private static final Pattern ORDINARY = Pattern.compile("\\\\(?!\\\\*\")|(?<=\\w)'");

  private Windows() {}

  /** Whether this is Windows, and the character there has lost the meaning that it has on Unix. */
  static boolean isOrdinary(String text, int index) {
    Matcher rest = ORDINARY.matcher(text).region(index, text.length());
    return HERE && rest.useTransparentBounds(true).lookingAt();
  }

  /** Whether this is Windows, and the text starts with a path that only Windows has. */
  public static boolean startsWithPath(String text) {
    return HERE && text.matches("(?s)['\"]?(\\.{0,2}\\\\|[A-Za-z]:[\\\\/]).*");
  }

  /** A program splits its own command line, and halves the backslashes before a double quote. */
  static String quote(String word) {
    return word.matches("[\\w@+:./\\\\-]+")
        ? word
        : '"' + word.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("\\\\+\\z", "$0$0") + '"';
  }

  /** The files that may be meant by a program's path. Elsewhere, that is the path alone. */
  static Stream<File> programsNamed(File path) {
    return !HERE || SUFFIXES.stream().anyMatch(path.getName().toLowerCase(Locale.ROOT)::endsWith)
        ? Stream.of(path)
        : SUFFIXES.stream().map(suffix -> new File(path + suffix));
  }

  /** As Java must get it, which escapes no quote, but leaves a word in quotes as it is. */
  static List<String> forJava(Launch launch) {
    List<String> command = launch.command();
    // Windows itself would try only .exe, and look beside our own java.exe before the PATH.
    String program = launch.program().map(File::getPath).orElse(command.get(0));
    List<String> words = new ArrayList<>(List.of(program));
    command.stream().skip(1).map(Windows::quote).forEach(words::add);
    if (isForShell(command)) {
      // cmd reads only one line.
      words.set(SHELL.size(), '"' + command.get(SHELL.size()).replace('\n', '&') + '"');
    }
    return words;
  }

  /** Whether this is Windows, and the command is {@link #SHELL} and a line. */
  static boolean isForShell(List<String> command) {
    return HERE && command.subList(0, command.size() - 1).equals(SHELL);
  }
}
