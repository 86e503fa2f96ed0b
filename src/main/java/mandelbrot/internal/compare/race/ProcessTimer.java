package mandelbrot.internal.compare.race;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.Verifier;

/** Runs one entry as a whole process. */
final class ProcessTimer {
  private final RaceRunner race;
  private final Program program;
  private final EntryFolder folder;
  private final RunSetup setup;

  ProcessTimer(RaceRunner race, Program program, RunSetup setup, EntryFolder folder) {
    this.race = race;
    this.program = program;
    this.setup = setup;
    this.folder = folder;
  }

  /** Each step of preparing runs only once, so asking again costs little. */
  Program.Prepared prepared(int size) throws IOException {
    return program.prepare(setup.withSize(size), race.preparations);
  }

  /** A run under that name whose output is checked. The flags are added to its JVM's. */
  Verifier.Run checked(int size, String run, List<String> jvmFlags) {
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = prepared(size).launchWith(jvmFlags).with(setup.cpus(), stderr);
      return race.verifier.program(race.supervisor, launch, size);
    } catch (IOException e) {
      return new Verifier.Run(EntryFailure.of(e).at(size), new Usage(0, null), Optional.empty());
    }
  }

  /** A run whose output goes to the null device. */
  Usage discarding(String run) throws IOException {
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = prepared(setup.size()).launch().with(setup.cpus(), stderr);
      Outcome outcome = race.supervisor.run(launch, null);
      if (!outcome.succeeded()) {
        throw new EntryFailure(outcome.summary(), outcome.explain(launch));
      }
      return outcome.usage();
    }
  }
}
