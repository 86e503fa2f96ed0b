package mandelbrot.internal.compare.race;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.compare.race.jmh.JmhFork;
import mandelbrot.internal.compare.race.jmh.JmhJob;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Usage;

/** Times one entry in JMH's forks, and keeps what their profilers find. */
final class ForkTimer {
  /** A fork's result, and where its profilers wrote. */
  private record Fork(JmhFork.Measured measured, Path files) {}

  private final RaceRunner race;
  private final String name;

  private final EntryFolder folder;
  private final List<Fork> forks = new ArrayList<>();

  ForkTimer(RaceRunner race, String name, EntryFolder folder) {
    this.race = race;
    this.name = name;

    this.folder = folder;
  }

  /** One fork, whose pictures must have that digest. */
  Usage time(String run, Program.Prepared program, RunSetup setup, String digest)
      throws IOException {
    Path files = race.preparations.directory(run + " of " + name);
    JmhJob job =
        new JmhJob(
            requireNonNull(program.warm()),
            setup.size(),
            setup.settings(),
            setup.flags().withoutClassPath(),
            race.rules.profilers().stream().map(one -> Profilers.writingTo(files, one)).toList(),
            digest,
            race.rules.keep() != null);
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = JmhFork.launch(job, setup, race.preparations.directory("JMH"));
      JmhFork.Measured measured =
          JmhFork.run(job, launch.with(setup.cpus(), stderr), race.supervisor);
      forks.add(new Fork(measured, files));
      return new Usage(measured.seconds(), null);
    }
  }

  /** Keeps the files of the fork with the median time, and returns its profilers' lines. */
  List<String> keepProfiles() {
    List<String> lines = new ArrayList<>();
    if (!forks.isEmpty()) {
      forks.sort(Comparator.comparingDouble(fork -> fork.measured.seconds()));
      Fork median = forks.get(forks.size() / 2);
      lines.addAll(median.measured.profile());
      folder.adopt(median.files, lines);
    }
    return lines;
  }
}
