package mandelbrot.internal.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import mandelbrot.internal.process.Outcome.Ending;

/**
 * A process under Java's own API. That gives no processor time or memory, reports a signal as an
 * exit status, and loses sight of a process once its parent has ended.
 */
final class PortableChild implements Child {
  private final long startNanos;
  private final Process process;

  PortableChild(Launch launch, Redirect stdout) throws IOException {
    List<String> command = Windows.HERE ? Windows.forJava(launch) : launch.command();
    ProcessBuilder builder = Child.builder(command, launch, stdout);
    startNanos = System.nanoTime();
    process = builder.start();
    // An empty pipe, since Java on Windows would take NUL for a console.
    process.getOutputStream().close();
  }

  @Override
  public Process pipes() {
    return process;
  }

  @Override
  public Exit await() throws InterruptedException {
    int status = process.waitFor();
    return new Exit(Ending.EXITED, status, (System.nanoTime() - startNanos) / 1e9);
  }

  @Override
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().filter(this::isDescendant).toList();
    // Unlike the process, its handle leaves the pipes open, with the last of the output in them.
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /**
   * On Windows a process keeps the id of a parent that has ended, and a new process may get that
   * id. Java's list of descendants rules this out only while the program runs. But {@code parent()}
   * always demands a parent that runs and is older, and handles are equal by id and start time.
   */
  private boolean isDescendant(ProcessHandle other) {
    return other.parent().filter(p -> p.equals(process.toHandle()) || isDescendant(p)).isPresent();
  }

  @Override
  public void killOrphans() {
    // Orphans belong to init by now, and cannot be told from unrelated processes.
  }
}
