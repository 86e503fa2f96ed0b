package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** No link of the manual is dead, in the checkout or in the tar.gz. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class LinksIT {
  private static final Pattern LINK =
      Pattern.compile("(?:]\\(|src=\")(?!https?:)([^)\"#]*)#?([^)\"]*)");

  @TempDir Path dir;

  @Test
  void inTheCheckout() throws IOException {
    assertThat(deadLinks(Path.of(""))).isEmpty();
  }

  @Test
  void inTheDistribution() throws Exception {
    assertThat(deadLinks(Path.of(Shell.withSharedDistribution(dir).variables().get("INSTALLED"))))
        .isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound() throws IOException {
    Files.writeString(
        dir.resolve("README.md"), "# A `b`, c\n[1](#a-b-c) [2](docs/a.md) [3](#c) [4](docs)");
    Files.createDirectory(dir.resolve("docs"));
    assertThat(deadLinks(dir)).containsExactly("README.md: docs/a.md#", "README.md: #c");
  }

  private static List<String> deadLinks(Path root) throws IOException {
    List<Path> pages = new ArrayList<>(List.of(root.resolve("README.md")));
    try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
      docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    List<String> dead = new ArrayList<>();
    for (Path page : pages) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
          dead.add(page.getFileName() + ": " + link.group(1) + "#" + link.group(2));
        }
      }
    }
    return dead;
  }

  /** As GitHub derives them from the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line ->
                line.replaceFirst("#+ ", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }
}
