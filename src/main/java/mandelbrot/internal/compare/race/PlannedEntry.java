package mandelbrot.internal.compare.race;

import java.io.IOException;
import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.PreparedProgram;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Entry;

/** An entry that has yet to run, with its program and the conditions to run it under. */
public record PlannedEntry(Entry entry, Program program, Conditions conditions) {
  /** Makes it ready to run. Steps that entries have in common, such as compiling, run only once. */
  public PreparedProgram prepare(Preparations preparations)
      throws NotPreparedException, IOException {
    return program.prepare(conditions, preparations);
  }
}
