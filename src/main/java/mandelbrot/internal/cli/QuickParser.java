package mandelbrot.internal.cli;

import java.util.Collections;

/**
 * Reads a well-formed render's arguments in no time. Anything else (help, another command, an
 * unknown option) is left to picocli, which reads the same options from their annotations.
 */
final class QuickParser {
  private QuickParser() {}

  /** Fills in the command and returns true, or returns false. */
  static boolean parse(String[] args, RenderCommand command) {
    for (int i = 0; i < args.length; i++) {
      String arg = args[i];
      int equals = arg.indexOf('=');
      if (!arg.startsWith("-")) {
        command.words.add(arg);
      } else if (arg.equals("--verbose")) {
        command.run.verbose = true;
      } else if (equals > 0) {
        if (!set(command, arg.substring(0, equals), arg.substring(equals + 1))) {
          return false;
        }
      } else if (++i == args.length || args[i].startsWith("-") || !set(command, arg, args[i])) {
        return false;
      }
    }
    return !command.words.isEmpty() && Collections.disjoint(command.words, RenderCommand.SIBLINGS);
  }

  private static boolean set(RenderCommand command, String option, String value) {
    switch (option) {
      case "-o", "--output" -> command.output = value;
      case "--threads" -> command.run.threads = value;
      case "--plan" -> command.plan.file = value;
      case "--sources" -> command.machine.sourceEdits.add(value);
      case "--device" -> command.machine.device = value;
      case "--gpu-memory" -> command.machine.gpuMemory = value;
      default -> {
        return false;
      }
    }
    return true;
  }
}
