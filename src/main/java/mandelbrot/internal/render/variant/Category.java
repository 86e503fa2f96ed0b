package mandelbrot.internal.render.variant;

import java.util.Locale;

/** The rules that a program keeps to, which users know as its class. */
public enum Category {
  /** Every pixel is iterated. */
  GAME_RULES,
  /** Pixels may be decided on a proof instead. */
  SHORTCUTS,
  /** Somebody else's program, of which only the output is known. */
  OUTSIDE;

  /** The name that users see. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
