package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.text.Tone;
import mandelbrot.internal.text.Words;

/** The entries that were not timed. A program's failure is told once, wherever it happened. */
record Failures(Sweep sweep, List<Failed> all) {
  private static final String ID = "not-timed";

  /** The programs without any time, and then where each of the others has none. */
  List<Text> headline(List<Timed> timed) {
    List<String> untimed = new ArrayList<>();
    List<String> sentences = new ArrayList<>();
    for (List<Failed> own : groups(all, one -> one.entry().program())) {
      String program = own.get(0).entry().program();
      String how = Words.list(own.stream().map(Failed::status));
      if (timed.stream().anyMatch(row -> row.entry().program().equals(program))) {
        sentences.add("%s failed in part%s: %s.".formatted(program, where(own), how));
      } else {
        untimed.add("%s (%s)".formatted(program, how));
      }
    }
    if (!untimed.isEmpty()) {
      sentences.add(0, "Not timed: " + Words.list(untimed.stream()) + ".");
    }
    return sentences.stream().map(words -> Text.of(Tone.BAD, words).linkedTo(ID)).toList();
  }

  Section section() {
    List<Text> texts = new ArrayList<>();
    for (List<Failed> alike : groups(all, one -> List.of(one.entry().program(), one.status()))) {
      Failed first = alike.get(0);
      String words = first.entry().program() + ": " + first.status() + where(alike);
      // Another size changes only the numbers in a diagnosis. Another JVM may change the cause.
      List<Failed> causes =
          groups(
                  alike,
                  one ->
                      one.entry().key().without(Dimension.SIZE, Dimension.CORES, Dimension.THREADS))
              .stream()
              .map(sizes -> sizes.get(0))
              .toList();
      List<String> lines = new ArrayList<>();
      for (List<Failed> same : groups(causes, Failed::diagnosis)) {
        if (alike.stream().anyMatch(one -> !one.diagnosis().equals(first.diagnosis()))) {
          lines.add("With " + sweep.settings(same.get(0).entry().key()) + ":");
        }
        lines.addAll(same.get(0).diagnosis());
      }
      texts.add(Text.of(Tone.BAD, words).above(lines));
    }
    return Section.of(ID, "Not timed", texts);
  }

  /** The values in each dimension, if it failed with all their combinations; else each of those. */
  private String where(List<Failed> alike) {
    List<Key> keys = alike.stream().map(one -> one.entry().key()).toList();
    StringJoiner each = new StringJoiner("; ", " (", ")").setEmptyValue("");
    long combinations = 1;
    for (Dimension dimension : sweep.values().keySet()) {
      List<String> values =
          keys.stream().flatMap(key -> Stream.ofNullable(key.get(dimension))).distinct().toList();
      if (!values.isEmpty()) {
        each.add(dimension.label(Words.list(values.stream())));
        combinations *= values.size();
      }
    }
    return combinations == keys.size()
        ? each.toString()
        : keys.stream().map(sweep::settings).collect(joining("; ", " (", ")"));
  }

  private static Collection<List<Failed>> groups(List<Failed> some, Function<Failed, ?> key) {
    return some.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }
}
