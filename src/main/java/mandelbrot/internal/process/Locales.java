package mandelbrot.internal.process;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;

/**
 * Whose locale a program gets. Java cannot spell a name that its locale lacks, so the launcher may
 * have changed LC_ALL for the suite's sake. A program gets the user's own, unless it is a JVM that
 * must open such names too.
 */
final class Locales {
  private static final String VARIABLE = "LC_ALL";

  private Locales() {}

  /** Undoes the launcher's change in an environment. */
  static void giveUsers(Map<String, String> environment) {
    String users = System.getProperty("mandelbrot.locale");
    if (users != null) {
      environment.compute(VARIABLE, (name, ours) -> users.isEmpty() ? null : users);
    }
  }

  static void giveOurs(Map<String, String> environment) {
    environment.compute(VARIABLE, (name, given) -> System.getenv(name));
  }

  /** On Unix, Java passes ? for a letter that its locale lacks, and a shell would expand that. */
  static void refuseIfUnspellable(Launch launch) throws IOException {
    Charset ours = Charset.forName(System.getProperty("sun.jnu.encoding"));
    if (!Windows.HERE && !ours.newEncoder().canEncode(launch.commandLine())) {
      throw new IOException(
          "this locale lacks a letter of the command; set LC_ALL=C.UTF-8: " + launch.commandLine());
    }
  }
}
