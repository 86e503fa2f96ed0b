package mandelbrot.internal.cli.commands;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code list}. */
@Command(
    name = "list",
    description = "Show each variant, and whether it can run here.",
    footer = {"  ${ROOT-COMMAND-NAME} list", "  ${ROOT-COMMAND-NAME} list --sources=-all,+threads"})
public final class ListCommand implements Callable<Integer> {
  private static final String ROW = "%-17s %-11s %-18s %-4s %s";

  @Mixin MachineOptions machine = new MachineOptions();

  private final Terminal terminal;
  private final Variants variants;

  public ListCommand(Terminal terminal, Variants variants) {
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = machine.settings(Log.SILENT);
    List<String> obstacles = new ArrayList<>();
    terminal.println(ROW.formatted("variant", "class", "needs", "runs", "idea"));
    for (Variant variant : variants.all()) {
      Optional<String> obstacle = variant.obstacle(settings);
      String needs = variant.needs().stream().map(Source::label).collect(joining(","));
      terminal.println(
          ROW.formatted(
              variant.label(),
              variant.category().label(),
              needs.isEmpty() ? "-" : needs,
              obstacle.isEmpty() ? "yes" : "no",
              variant.idea()));
      obstacle.ifPresent(why -> obstacles.add(variant.label() + " cannot run here: " + why));
    }
    for (String obstacle : obstacles) {
      terminal.println("");
      terminal.println(obstacle);
    }
    return ExitCode.OK;
  }
}
