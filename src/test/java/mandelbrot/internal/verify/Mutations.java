package mandelbrot.internal.verify;

import java.util.Random;

/** Damages a file, given as a character for each byte, in ways that tempt a parser. */
final class Mutations {
  private static final String[] PIECES = {
    "\n",
    "\r",
    "\r\n",
    " ",
    "\t",
    "#",
    "0",
    "1",
    "9",
    "99999999999999999999",
    "-",
    "P4",
    "P1",
    "\0",
    "\033[2J",
    "\377\376",
    "\357\273\277",
    "\302\233",
    "(",
    ")",
    "*",
    "\\",
    "/"
  };

  private Mutations() {}

  static String of(String file, long seed) {
    Random random = new Random(seed);
    StringBuilder bytes = new StringBuilder(file);
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      // Half of the damage goes to the start, where the structure is.
      int reach = random.nextBoolean() ? bytes.length() : Math.min(12, bytes.length());
      int at = random.nextInt(reach + 1);
      switch (random.nextInt(8)) {
        case 0 -> bytes.setLength(at);
        case 1, 2 -> bytes.delete(at, at + 1 + random.nextInt(3));
        case 3, 4 -> bytes.replace(at, at + 1, String.valueOf((char) random.nextInt(256)));
        default -> bytes.insert(at, PIECES[random.nextInt(PIECES.length)]);
      }
    }
    return bytes.toString();
  }
}
