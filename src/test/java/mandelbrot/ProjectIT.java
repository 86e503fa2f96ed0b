package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Directories as Maven and Gradle lay them out. Each program copies its picture from a resource.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash")
class ProjectIT {
  private static final String MAIN =
      """
      package org.example;
      public class App {
        public static void main(String[] args) throws Exception {
          App.class.getResourceAsStream("/13.pbm").transferTo(System.out);
          System.out.flush();
        }
      }
      """;

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void unpack() throws Exception {
    shell = Shell.withSharedDistribution(dir);
  }

  private void save(String file, String text) throws IOException {
    Files.createDirectories(dir.resolve(file).getParent());
    Files.writeString(dir.resolve(file), text);
  }

  /** With a test that needs JUnit, and a second main among what its build has made. */
  private void module(String directory) throws IOException {
    save(directory + "/src/main/java/org/example/App.java", MAIN);
    save(directory + "/src/test/java/AppTest.java", "import org.junit.Test; class AppTest {}");
    save(directory + "/target/copy/src/main/java/org/example/App.java", MAIN);
    Path resources = Files.createDirectories(dir.resolve(directory + "/src/main/resources"));
    Files.write(resources.resolve("13.pbm"), Contract.reference(13));
  }

  @Test
  void aProjectIsEnteredByItsMainSourcesAndResourcesUnderItsName() throws Exception {
    module("ann");
    save("ann/pom.xml", "<project/>");
    module("bob/app");
    save("bob/settings.gradle.kts", "include(\":app\") // include(\"old\")");
    module("bob/old");
    save("bob/buildSrc/src/main/java/Plugin.java", "import org.gradle.api.Task; class Plugin {}");
    String script =
        """
        "$M" verify --size 13 ann ann/src/main/java bob ann/src/main/java/org/example/App.java
        cd ann/src; "$M" verify --size 13 main/java; cd ..; "$M" verify --size 13 src
        """;
    assertThat(shell.run(script).out().replaceAll(" +", " "))
        .containsSubsequence(
            "ok ann N", "ok bob N", "ok App.java N", "3 ok, 0 failed", "ok ann N", "ok ann N");
  }

  @Test
  void aResourceBesideItsClassIsFoundAndAnotherMethodCalledMainIsNoProgram() throws Exception {
    save("p/org/example/App.java", MAIN.replace("/13.pbm", "13.pbm"));
    save("p/Loop.java", "class Loop { void main() {} }");
    Files.write(dir.resolve("p/org/example/13.pbm"), Contract.reference(13));
    assertThat(shell.run("\"$M\" verify --size 13 p p/org/example/App.java").out())
        .contains("2 ok, 0 failed");
  }

  @Test
  void aModuleUsesTheOthersOfItsBuildAndItsOwnResourcesComeFirst() throws Exception {
    save(
        "p/pom.xml",
        "<modules><module>core</module><module>main</module><!-- <module>old</module>"
            + " --></modules>");
    module("p/main");
    module("p/old");
    save(
        "p/main/src/main/java/org/example/App.java",
        MAIN.replace("\"/13.pbm\"", "org.core.Names.PICTURE"));
    save(
        "p/core/src/main/java/org/core/Names.java",
        "package org.core; public class Names { public static String PICTURE = \"/13.pbm\"; }");
    save("p/core/src/main/resources/13.pbm", "wrong");
    assertThat(
            shell
                .run("\"$M\" verify --size 13 p p/main p/main/src/main/java/org/example/App.java")
                .out())
        .contains("3 ok, 0 failed");
  }

  @Test
  void oneThatNeedsALibraryIsToldWhatToEnter() throws Exception {
    module("ann");
    save("ann/src/main/java/Other.java", "import com.google.common.io.Files; class Other {}");
    assertThat(shell.run("\"$M\" verify --size 13 ann").out())
        .contains("com.google.common.io does not exist", "enter the jar", "--build");
  }
}
