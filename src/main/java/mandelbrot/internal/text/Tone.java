package mandelbrot.internal.text;

/** What a text means to the reader, which a format may show as a colour. */
public enum Tone {
  PLAIN,
  GOOD,
  BAD,
  WARNING
}
