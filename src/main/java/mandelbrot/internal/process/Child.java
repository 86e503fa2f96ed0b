package mandelbrot.internal.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Instant;
import java.util.List;
import mandelbrot.internal.process.Outcome.Ending;
import org.jspecify.annotations.Nullable;

/** A program's process, with as much control over it as the operating system gives us. */
interface Child {
  /** The usual reason why no process or thread can be created. */
  String LIMIT_HINT = "is the limit on processes (ulimit -u, or a container's) too low?";

  /** One way to create processes. */
  interface Starter {
    Child start(Launch launch, Redirect stdout) throws IOException;
  }

  /** What the operating system says of a process that has ended. */
  record Exit(Ending ending, int status, double wallSeconds, Instant started) {
    /** Of one that has ended this moment. */
    Exit(Ending ending, int status, double wallSeconds) {
      this(ending, status, wallSeconds, Instant.now().minusNanos(Math.round(wallSeconds * 1e9)));
    }
  }

  /** The process whose pipes carry the program's output. */
  Process pipes();

  /** Lets the program run and waits for its end. */
  Exit await() throws IOException, InterruptedException;

  /** Kills the program, which ends {@link #await}. */
  void kill();

  /** Kills whatever the program has left behind, after {@link #await} has ended. */
  void killOrphans() throws InterruptedException;

  /** What the program and its orphans used, once {@link #killOrphans} has ended, if known. */
  default Usage.@Nullable Resources resources() {
    return null;
  }

  /** A builder with the launch's environment, for its command or a wrapper around that. */
  static ProcessBuilder builder(List<String> command, Launch launch, Redirect stdout) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(stdout);
    if (!launch.directory().equals(Launch.HERE)) {
      // make, for one, believes PWD.
      builder
          .directory(launch.directory().toFile())
          .environment()
          .put("PWD", launch.directory().toString());
    }
    Locales.giveUsers(builder.environment());
    builder.environment().putAll(launch.environment());
    return builder;
  }
}
