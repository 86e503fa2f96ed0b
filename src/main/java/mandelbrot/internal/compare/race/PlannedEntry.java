package mandelbrot.internal.compare.race;

import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Entry;

/** An entry that has yet to run, with its program and the conditions to run it under. */
public record PlannedEntry(Entry entry, Program program, Conditions conditions) {}
