package mandelbrot.internal.compare.race;

import java.io.IOException;
import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.PreparedProgram;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Entry;

/** An program under one set of conditions, and the entry that it is in a report. */
public record PlannedEntry(Entry entry, Program program, Conditions conditions) {
  /** Makes it ready to run. What contenders have in common is done only once in a preparations. */
  public PreparedProgram prepare(Preparations preparations)
      throws NotPreparedException, IOException {
    return program.prepare(conditions, preparations);
  }
}
