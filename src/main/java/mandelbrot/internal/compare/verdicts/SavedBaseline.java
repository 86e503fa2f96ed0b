package mandelbrot.internal.compare.verdicts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.text.Words;

/**
 * The races of a file, as a baseline. Which race serves an entry follows from the races alone, so
 * no later command can talk a gate into passing.
 *
 * @param latest what the file shows
 */
public record SavedBaseline(String file, History history, Results latest) implements Baseline {
  @Override
  public Kind kind() {
    return Kind.FILE;
  }

  @Override
  public String name(Report now) {
    return file;
  }

  @Override
  public Optional<Side> find(Row row, Report now) {
    return choose(sides(row.entry(), now), row.entry(), now);
  }

  /**
   * The rule: an entry's baseline is its newest accepted race, or its oldest if none is; or a later
   * one in which it was clearly better. So slowdowns cannot creep through a gate, and gains are
   * kept.
   */
  private Optional<Side> choose(List<Side> sides, Entry entry, Report now) {
    if (sides.isEmpty()) {
      return Optional.empty();
    }
    // Times under other settings do not replace those under the entry's own.
    Output output = now.results().raceOf(entry).conditions().output();
    List<Side> accepted = sides.stream().filter(side -> side.timing().isAccepted()).toList();
    Side best =
        newest(accepted.stream().filter(side -> ranAs(side, entry, output)))
            .or(() -> newest(accepted.stream()))
            .orElse(sides.get(0));
    for (Side later : sides.subList(sides.indexOf(best) + 1, sides.size())) {
      if ((ranAs(later, entry, output) || !ranAs(best, entry, output))
          && later.since(best, isRelative(now), now.metric(), 1).verdict()
              == Change.Verdict.FASTER) {
        best = later;
      }
    }
    return Optional.of(best);
  }

  private static boolean ranAs(Side side, Entry entry, Output output) {
    return Matches.areAlike(side.entry(), entry)
        && side.timing().race().conditions().output() == output;
  }

  private static <T> Optional<T> newest(Stream<T> fromOldest) {
    return fromOldest.reduce((older, newer) -> newer);
  }

  /** The entry in each race that timed it in the same way. No race is its own baseline. */
  private List<Side> sides(Entry entry, Report now) {
    Race own = now.results().raceOf(entry);
    List<Entry> entries = now.results().entries();
    Optional<Entry> reference = now.referenceOf(entry);
    List<Side> sides = new ArrayList<>();
    int number = 0;
    for (Race race : history.races()) {
      number++;
      Timed timed = Matches.timed(entry, entries, race.rows()).orElse(null);
      if (timed != null && now.metric().isKnownFor(timed) && canServe(race, own)) {
        Optional<Timed> other = reference.flatMap(one -> Matches.timed(one, entries, race.rows()));
        sides.add(new Side(number, new Timing(race, timed), other.orElse(null)));
      }
    }
    return sides;
  }

  private static boolean canServe(Race race, Race own) {
    return race.conditions().mode() == own.conditions().mode() && !race.isSameAs(own);
  }

  @Override
  public boolean isRelative(Report now) {
    return !now.references().isEmpty();
  }

  /** Of the races that the file shows, and of the one that set the bar. */
  @Override
  public List<Timed> notRun(Report now) {
    List<Entry> entries = now.results().entries();
    Map<String, Timed> notRun = new LinkedHashMap<>();
    for (Race race : expected(now.results())) {
      List<Timed> rest = new ArrayList<>(race.timed());
      entries.forEach(entry -> Matches.timed(entry, entries, race.rows()).ifPresent(rest::remove));
      rest.forEach(timed -> notRun.putIfAbsent(timed.entry().name(), timed));
    }
    return List.copyOf(notRun.values());
  }

  private List<Race> expected(Results now) {
    return Stream.concat(latest.races().stream(), standard(now).stream())
        .filter(race -> canServeAll(race, now))
        .toList();
  }

  /** The newest accepted race, or the oldest if none is. */
  private Optional<Race> standard(Results now) {
    List<Race> others = history.races().stream().filter(race -> canServeAll(race, now)).toList();
    return newest(others.stream().filter(race -> race.timed().stream().anyMatch(race::accepts)))
        .or(() -> others.stream().findFirst());
  }

  private static boolean canServeAll(Race race, Results now) {
    return now.races().stream().allMatch(own -> canServe(race, own));
  }

  /**
   * A program that is renamed, moved, or entered from another directory looks like a new entry
   * beside one that was not run. It must not escape its baseline that way, nor by a second try.
   */
  @Override
  public List<String> obstacles(Report now) {
    List<Entry> gone = notRun(now).stream().map(Timed::entry).toList();
    List<String> obstacles = new ArrayList<>();
    for (Entry entry : now.results().timed().stream().map(Timed::entry).toList()) {
      String former =
          Words.list(gone.stream().filter(old -> mayHaveBecome(old, entry)).map(Entry::name));
      if (!former.isEmpty() && !isEstablished(entry, now)) {
        obstacles.add(
            ("--fail-if-slower cannot judge %s: it is new, and may be the baseline's %s, which was"
                    + " not run. Enter it as before, or race once without the gate")
                .formatted(entry.name(), former));
      }
    }
    return obstacles;
  }

  private static boolean mayHaveBecome(Entry old, Entry entry) {
    return old.category() == Category.OUTSIDE
        && entry.category() == Category.OUTSIDE
        && old.size() == entry.size()
        && !old.key().isSameProgram(entry.key());
  }

  private boolean isEstablished(Entry entry, Report now) {
    Optional<Race> standard = standard(now.results());
    return sides(entry, now).stream()
        .map(Side::timing)
        .anyMatch(one -> one.isAccepted() || standard.equals(Optional.of(one.race())));
  }

  /** The sizes at which the latest races had to be right, and so a new one has to be. */
  public List<Integer> verifiedAt() {
    return latest.races().stream()
        .flatMap(race -> race.conditions().verifiedAt().stream())
        .toList();
  }

  /** Refuses, before anything is raced, a reference that could not serve any of its rivals. */
  public void requireTimesFor(Set<String> references, List<Entry> entries) {
    Predicate<Entry> known =
        entry ->
            history.races().stream()
                .anyMatch(race -> Matches.timed(entry, entries, race.rows()).isPresent());
    for (Entry reference : entries) {
      if (references.contains(reference.name())
          && !known.test(reference)
          && entries.stream()
              .filter(one -> one.place().equals(reference.place()))
              .anyMatch(known)) {
        throw new UsageException(
            "--reference: the baseline has no times for %s; race once without --fail-if-slower"
                .formatted(reference.name()));
      }
    }
  }
}
