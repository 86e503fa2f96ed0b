package mandelbrot.internal.compare.report.charts;

import mandelbrot.internal.compare.results.Entry;

/** How a chart tells the classes apart: by colour among bars, by shape among lines. */
enum Mark {
  GAME_RULES("#3584e4", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0z"),
  SHORTCUTS("#d9770b", "m0 -6l5.5 9.5h-11z"),
  OUTSIDE("#8b949e", "m-4 -4h8v8h-8z");

  final String colour;
  final String outline;

  Mark(String colour, String outline) {
    this.colour = colour;
    this.outline = outline;
  }

  static Mark of(Entry entry) {
    return switch (entry.category()) {
      case GAME_RULES -> GAME_RULES;
      case SHORTCUTS -> SHORTCUTS;
      case OUTSIDE -> OUTSIDE;
    };
  }
}
