package mandelbrot.internal.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.compare.report.Table;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.compare.report.TextTable;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "list",
    description = "Show each variant, and whether it can run here.",
    footer = {"  ${ROOT-COMMAND-NAME} list", "  ${ROOT-COMMAND-NAME} list --sources=-all,+threads"})
final class ListCommand extends Subcommand {
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = machine.settings(Log.SILENT);
    List<Variant> all = root.variants.all();
    Map<Variant, String> obstacles = new LinkedHashMap<>();
    all.forEach(
        variant -> variant.obstacle(settings).ifPresent(why -> obstacles.put(variant, why)));
    Screen screen = terminal().screen();
    Table table =
        new Table(
            List.of(
                Column.of(Kind.LEFT, "variant", 0, all, Variant::label),
                Column.of(Kind.LEFT, "class", 0, all, variant -> variant.category().label()),
                Column.of(Kind.WORDS, "needs", 0, all, variant -> needs(variant, screen)),
                Column.of(Kind.LEFT, "runs", 0, all, v -> obstacles.containsKey(v) ? "no" : "yes"),
                Column.of(Kind.WORDS, "idea", 0, all, Variant::idea)));
    List<String> lines = new ArrayList<>(new TextTable(screen, table).lines());
    obstacles.forEach(
        (variant, why) -> {
          lines.add("");
          lines.addAll(
              Printable.wrap(variant.label() + " cannot run here: " + why, screen.columns()));
        });
    println(String.join(System.lineSeparator(), lines));
    return ExitCode.OK;
  }

  /** A narrow screen needs spaces at which to break the list. */
  private static String needs(Variant variant, Screen screen) {
    String comma = screen.columns() == Screen.ENDLESS ? "," : ", ";
    return variant.needs().isEmpty()
        ? "-"
        : variant.needs().stream().map(Source::label).collect(joining(comma));
  }
}
