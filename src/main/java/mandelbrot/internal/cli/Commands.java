package mandelbrot.internal.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.cli.options.ArgumentFiles;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.ExecSyntax;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** All commands, as picocli sees them. */
final class Commands {
  private static final List<Class<? extends Subcommand>> SUBCOMMANDS =
      List.of(
          ListCommand.class,
          VerifyCommand.class,
          CompareCommand.class,
          ExplainCommand.class,
          ReportCommand.class,
          TuneCommand.class,
          DoctorCommand.class);

  private Commands() {}

  /** Reading all commands' options takes longer than starting Java, so some can be left out. */
  static CommandLine tree(RenderCommand render, Predicate<String> needsOptions) {
    // Spares picocli loading the classes of values that no option has.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    CommandLine root = HelpLayout.of(render);
    for (Class<? extends Subcommand> type : SUBCOMMANDS) {
      Command about = requireNonNull(type.getAnnotation(Command.class));
      CommandSpec outline = CommandSpec.create();
      outline.usageMessage().description(about.description());
      root.addSubcommand(
          about.name(), needsOptions.test(about.name()) ? HelpLayout.of(type) : outline);
    }
    return root.registerConverter(CommandProgram.class, ExecSyntax::parse)
        .registerConverter(Duration.class, Values::seconds)
        .registerConverter(Jdk.class, Jdk::named)
        .registerConverter(JvmFlags.class, JvmFlags::parse)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(24);
  }

  /** Prints help, or runs a command and lets its exceptions through. */
  static int run(String[] args, Terminal terminal, Variants variants) throws Exception {
    refuseLostLetters(args);
    RenderCommand render = new RenderCommand(terminal, variants);
    render.files.reads(
        Stream.of(args).filter(arg -> arg.startsWith("@")).map(arg -> arg.substring(1)).toList());
    CommandLine root = tree(render, List.of(args)::contains).setCommandName(Build.commandName());
    List<CommandLine> parsed;
    try {
      parsed = root.parseArgs(withFilesRead(args, root)).asCommandLineList();
    } catch (ParameterException e) {
      // A converter of ours says best what is wrong with a value.
      if (e.getArgSpec() instanceof OptionSpec option && e.getCause() != null) {
        throw new UsageException(option.longestName() + ": " + e.getCause().getMessage());
      }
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
      terminal.println("mandelbrot " + Build.version());
      return ExitCode.OK;
    }
    if (parsed.size() > 1 && !args[0].equals(command.getCommandName())) {
      throw new UsageException("'" + command.getCommandName() + "' must come first");
    }
    return command.<Callable<Integer>>getCommand().call();
  }

  /** Java puts U+FFFD for each byte of an argument that its locale has no letter for. */
  private static void refuseLostLetters(String[] args) {
    for (int i = 0; i < args.length; i++) {
      if (args[i].indexOf('\ufffd') >= 0) {
        String option = i > 0 && args[i - 1].startsWith("--") ? args[i - 1] + " " : "";
        throw new UsageException(
            "this locale lacks a letter of "
                + option
                + args[i]
                + "; give it as UTF-8, and set LC_ALL=C.UTF-8");
      }
    }
  }

  private static String[] withFilesRead(String[] args, CommandLine root) {
    if (args.length == 0 || !List.of("compare", "verify", "explain").contains(args[0])) {
      return args;
    }
    CommandSpec command = requireNonNull(root.getSubcommands().get(args[0])).getCommandSpec();
    return ArgumentFiles.expand(List.of(args), command).toArray(String[]::new);
  }

  /** Writes the bash completion script to the file named, for the build. */
  public static void main(String[] args) throws IOException {
    CommandLine root = tree(new RenderCommand(Terminal.system(), Variants.BUILT_IN), any -> true);
    Files.writeString(Path.of(args[0]), picocli.AutoComplete.bash("mandelbrot", root));
  }
}
