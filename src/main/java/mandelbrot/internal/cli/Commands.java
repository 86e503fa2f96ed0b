package mandelbrot.internal.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import mandelbrot.internal.cli.commands.CompareCommand;
import mandelbrot.internal.cli.commands.DoctorCommand;
import mandelbrot.internal.cli.commands.ListCommand;
import mandelbrot.internal.cli.commands.RenderCommand;
import mandelbrot.internal.cli.commands.ReportCommand;
import mandelbrot.internal.cli.commands.TuneCommand;
import mandelbrot.internal.cli.commands.VerifyCommand;
import mandelbrot.internal.cli.options.ArgumentFiles;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** All commands, as picocli sees them. */
final class Commands {
  private Commands() {}

  static CommandLine tree(Terminal terminal, Variants variants, FileRoles files) {
    CommandLine root =
        new CommandLine(new RenderCommand(terminal, variants))
            .addSubcommand(new ListCommand(terminal, variants))
            .addSubcommand(new VerifyCommand(terminal, variants, files))
            .addSubcommand(new CompareCommand(terminal, variants, files))
            .addSubcommand(new ReportCommand(terminal))
            .addSubcommand(new TuneCommand(terminal, variants))
            .addSubcommand(new DoctorCommand(terminal, variants))
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOverwrittenOptionsAllowed(true)
            .setUsageHelpLongOptionsMaxWidth(24);
    List<CommandLine> all = new ArrayList<>(root.getSubcommands().values());
    all.add(root);
    for (CommandLine command : all) {
      command
          .getCommandSpec()
          .mixinStandardHelpOptions(true)
          .version("mandelbrot " + Build.version());
      HelpLayout.applyTo(command);
    }
    return root;
  }

  /** Prints help, or runs a command and lets its exceptions through. */
  static int run(String[] args, Terminal terminal, Variants variants) throws Exception {
    FileRoles files =
        new FileRoles()
            .reads(
                Stream.of(args)
                    .filter(arg -> arg.startsWith("@"))
                    .map(arg -> arg.substring(1))
                    .toList());
    CommandLine root = tree(terminal, variants, files).setCommandName(Build.commandName());
    List<CommandLine> parsed;
    try {
      parsed = root.parseArgs(withFilesRead(args, root)).asCommandLineList();
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      throw new UsageException(e.getMessage() + "; see " + command + " --help");
    }
    CommandLine command = parsed.get(parsed.size() - 1);
    if (parsed.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
      CommandLine.Help.Ansi colour = CommandLine.Help.Ansi.valueOf(terminal.wantsColour());
      terminal.println(command.getUsageMessage(colour).stripTrailing());
      return ExitCode.OK;
    }
    if (parsed.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
      terminal.println(command.getCommandSpec().version()[0]);
      return ExitCode.OK;
    }
    if (parsed.size() > 1 && !args[0].equals(command.getCommandName())) {
      throw new UsageException("'" + command.getCommandName() + "' must come first");
    }
    return command.<Callable<Integer>>getCommand().call();
  }

  private static String[] withFilesRead(String[] args, CommandLine root) {
    if (args.length == 0 || !List.of("compare", "verify").contains(args[0])) {
      return args;
    }
    CommandSpec command = requireNonNull(root.getSubcommands().get(args[0])).getCommandSpec();
    return ArgumentFiles.expand(List.of(args), command).toArray(String[]::new);
  }

  /** Writes the bash completion script to the file named, for the build. */
  public static void main(String[] args) throws IOException {
    CommandLine root = tree(Terminal.system(), new Variants(List.of()), new FileRoles());
    Files.writeString(Path.of(args[0]), picocli.AutoComplete.bash("mandelbrot", root));
  }
}
