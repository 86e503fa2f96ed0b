package mandelbrot.internal.render.variant.certified;

/** What is proved about every pixel of a tile. */
enum Colour {
  BLACK,
  WHITE,
  UNDECIDED
}
