package mandelbrot.internal.timing;

import java.io.IOException;

/** An entrant under one set of conditions, and the entry that it is in a report. */
public record Contender(Entry entry, Entrant entrant, Conditions conditions) {
  /** Makes it ready to run. What contenders have in common is done only once in a workshop. */
  public Prepared prepare(Workshop workshop) throws NotPreparedException, IOException {
    return entrant.prepare(conditions, workshop);
  }
}
