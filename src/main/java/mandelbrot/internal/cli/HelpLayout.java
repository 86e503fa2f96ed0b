package mandelbrot.internal.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists a command's common options first, and the others under headings. */
final class HelpLayout {
  private static final Map<String, List<String>> GROUPS = new LinkedHashMap<>();

  static {
    GROUPS.put("Other programs, as commands", List.of("--exec", "--build"));
    GROUPS.put("The JVMs", List.of("--jdk", "--jvm", "--jmh", "--prof"));
    GROUPS.put(
        "Old against new", List.of("--against", "--baseline", "--fail-if-slower", "--reference"));
    GROUPS.put("The plan that `tune` makes for auto", List.of("--plan", "--fresh"));
    GROUPS.put("The GPU", List.of("--device", "--gpu-memory"));
  }

  private HelpLayout() {}

  static CommandLine of(Object annotated) {
    CommandLine command = new CommandLine(annotated);
    command
        .getCommandSpec()
        .mixinStandardHelpOptions(true)
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .footerHeading("%nExamples:%n");
    command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpLayout::options);
    return command;
  }

  private static String options(Help help) {
    List<OptionSpec> common = new ArrayList<>(help.commandSpec().options());
    StringBuilder groups = new StringBuilder();
    GROUPS.forEach(
        (heading, names) -> {
          List<OptionSpec> group =
              common.stream().filter(option -> names.contains(option.longestName())).toList();
          if (common.removeAll(group)) {
            groups
                .append(help.createHeading("%n" + heading + ":%n"))
                .append(help.optionListExcludingGroups(group));
          }
        });
    return help.optionListExcludingGroups(common) + groups;
  }
}
