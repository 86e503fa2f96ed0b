package mandelbrot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The jar on a JDK for Windows, under a Wine of its own. Commands are typed into cmd. */
@Tag("exhaustive")
@Tag("wine")
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Wine")
class WindowsIT {
  private static final String SUITE = "java -jar mandelbrot.jar ";

  /** Shows its arguments, or plays the part that the first one names. */
  private static final String PROBE =
      """
      import java.nio.file.*;

      public class Probe {
        public static void main(String[] args) throws Exception {
          switch (args[0]) {
            case "sleep" -> {
              Files.writeString(Path.of(args[1]), "" + ProcessHandle.current().pid());
              Thread.sleep(240_000);
            }
            case "hold" -> {
              try (var open = new java.io.FileInputStream(args[1])) {
                Files.writeString(Path.of("holding"), "yes");
                main(new String[] {"await", "released"});
              }
            }
            case "await" -> {
              while (Path.of(args[1]).toFile().length() == 0) Thread.sleep(50);
            }
            case "look" -> {
              long pid = Long.parseLong(Files.readString(Path.of(args[1])));
              System.out.println(args[1] + (ProcessHandle.of(pid).isPresent() ? " runs" : " ended"));
            }
            default -> {
              System.err.println(String.join("][", args));
              System.exit(1);
            }
          }
        }
      }
      """;

  @TempDir static Path home;
  private static Shell wine;

  @BeforeAll
  static void install() throws Exception {
    Path jdk = Path.of(System.getenv("MANDELBROT_OTHER_SYSTEMS") + "/windows/Library/lib/jvm");
    assumeTrue(ChildJvm.isInstalled("wine"), "needs Wine");
    assumeTrue(Files.exists(jdk), "needs the JDK for Windows; see .ci/other-systems");
    Map<String, String> variables =
        Map.of(
            "HOME",
            home.toString(),
            "WINEPREFIX",
            home + "/wine",
            "WINEDEBUG",
            "-all",
            "WINEDLLOVERRIDES",
            "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH",
            "C:\\Program Files\\jdk\\bin",
            "JDK",
            jdk.toString());
    wine = new Shell(home, variables);
    String install =
        """
        set -e; wine winecfg -v win10; cd wine/drive_c; ln -s "$JDK" 'Program Files/jdk'
        mkdir -p "my work/O'Brien/my code"; cd 'my work'; cp "$TARGET/mandelbrot.jar" .
        cp "$TARGET/../src/solutions/arrays/mandelbrot.java" "O'Brien/my code"
        """;
    assertThat(wine.run(install).status()).isZero();
    write("Probe.java", PROBE);
    assertThat(cmd("javac Probe.java")).isEmpty();
  }

  @AfterAll
  static void endOurWine() throws Exception {
    if (wine != null) {
      // Wine's drives are links to the whole machine, which no clean-up must follow.
      wine.run("wineserver -k; wineserver -w; find wine -type l -delete");
    }
  }

  private static Path file(String name) {
    return home.resolve("wine/drive_c/my work").resolve(name);
  }

  private static void write(String name, String lines) throws Exception {
    Files.writeString(file(name), lines.replace("\n", "\r\n"));
  }

  /** All that those lines print. */
  private static String cmd(String... lines) throws Exception {
    write("typed.bat", "@echo off\n" + String.join("\n", lines) + "\n");
    return wine.run("cd 'wine/drive_c/my work' && wine cmd /c typed.bat 2>&1").out();
  }

  /** The same in a console, whose text Wine passes on as UTF-8. */
  private static String console(String... lines) throws Exception {
    write("typed.bat", "@echo off\n" + String.join("\n", lines) + "\n");
    String script =
        "cd 'wine/drive_c/my work' && LC_ALL=C.UTF-8 script -qec 'stty cols 150 rows 60; wine cmd"
            + " /c typed.bat' /dev/null";
    return new String(wine.run(script).out().getBytes(ISO_8859_1), UTF_8);
  }

  /** Has the machine code kept under that folder of the working directory. */
  private static String profile(String folder) {
    return "set LOCALAPPDATA=C:\\my work\\" + folder;
  }

  private static List<Path> libraries(String profile) throws Exception {
    try (Stream<Path> files = Files.list(file(profile + "/mandelbrot/code"))) {
      return files.sorted().toList();
    }
  }

  @Test
  void machineCodeIsRightAtAwkwardSizesOnSeveralThreads() throws Exception {
    String verify =
        " verify machine-code certified auto --size 1,7,9,63,65,257,1001,2999 --threads ";
    assertThat(
            cmd(
                SUITE + verify + 3,
                "java -Dmandelbrot.instructions=avx -jar mandelbrot.jar" + verify + 7))
        .containsPattern("(?s)PASSED: 24 ok, 0 failed.*PASSED: 24 ok, 0 failed");
    assertThat(cmd(SUITE + "1000 --verbose -o a.pbm", SUITE + "4000 --verbose -o a.pbm"))
        .contains("assembled and checked the kernel", "assembled and checked the proofs");
  }

  @Test
  void aChangedLibraryIsNotLoadedAndOldOnesOfOursGo() throws Exception {
    String draw = SUITE + "machine-code 200 -o drawn.pbm";
    assertThat(cmd(profile("one"), draw, draw, draw)).isEmpty();
    List<Path> first = libraries("one");
    assertThat(first).hasSize(2);

    // Each of these would crash Java.
    for (Path library : first) {
      byte[] bytes = Files.readAllBytes(library);
      Arrays.fill(bytes, 0x3000, bytes.length, (byte) 0xf4);
      Files.write(library, bytes);
    }
    Files.delete(file("drawn.pbm"));
    assertThat(cmd(profile("one"), draw)).isEmpty();
    assertThat(file("drawn.pbm")).hasBinaryContent(Contract.reference(200));

    for (Path library : libraries("one")) {
      Files.setLastModifiedTime(library, FileTime.fromMillis(1_000_000_000_000L));
    }
    assertThat(cmd(profile("one"), SUITE + "certified 200 -o drawn.pbm")).isEmpty();
    // The kernel's is gone. The one that asks the processor is loaded, and the proofs' is new.
    assertThat(libraries("one")).hasSize(4).containsAll(first);
  }

  @Test
  void whereTheCodeIsRefusedOnlyMachineCodeFails() throws Exception {
    String[] draws = {
      SUITE + "machine-code 8", SUITE + "certified 200 > c.pbm", SUITE + "1000 > d.pbm"
    };
    assertThat(cmd(profile("Probe.java"), draws[0])).contains("error:", "cannot keep its code in");

    cmd(profile("two"), SUITE + "machine-code 8 -o a.pbm");
    String disabled =
        libraries("two").stream().map(one -> one.getFileName() + "=d").collect(joining(";"));
    write("typed.bat", "@echo off\n" + profile("two") + "\n" + String.join("\n", draws) + "\n");
    String run = "cd 'wine/drive_c/my work' && WINEDLLOVERRIDES='%s' wine cmd /c typed.bat 2>&1";
    assertThat(wine.run(run.formatted(disabled)).out())
        .containsOnlyOnce("error:")
        .contains("Windows refuses its code");
    assertThat(file("c.pbm")).hasBinaryContent(Contract.reference(200));
    assertThat(file("d.pbm")).hasBinaryContent(Contract.reference(1000));
    assertThat(libraries("two")).hasSize(2);
  }

  @Test
  void onlyARealConsoleGetsThePreview() throws Exception {
    assertThat(console(SUITE + "single-threaded 300")).contains("A preview");
    assertThat(
            console(
                SUITE + "single-threaded 3000 --verbose >NUL 2>log.txt",
                SUITE + "single-threaded 3000 --verbose <NUL >NUL 2>>log.txt"))
        .doesNotContain("error");
    assertThat(file("log.txt"))
        .content()
        .doesNotContain("preview")
        .containsPattern("(?s)picture.*picture");
    cmd(
        SUITE
            + "compare single-threaded --size 64 --runs 1 --output discard --exec \"v=java -jar"
            + " mandelbrot.jar --verbose\" --keep kept");
    assertThat(file("kept/v/stderr.txt")).content().doesNotContain("preview").contains("picture");
  }

  @Test
  void aClassicConsoleGetsItsOwnCodePageAndNoColourCodes() throws Exception {
    assertThat(
            console(
                SUITE + "compare single-threaded --size 8 --runs 3",
                SUITE + "verify single-threaded --size 8"))
        .contains("±", "PASSED")
        .doesNotContain("[32m");
  }

  @Test
  void anExportThatIsOpenElsewhereIsSavedBesideIt() throws Exception {
    write("open.csv", "old");
    String said =
        cmd(
            "start /b java Probe hold open.csv",
            "java Probe await holding",
            SUITE + "compare single-threaded --size 8 --runs 1 --export open.csv",
            "echo yes>released");
    assertThat(said)
        .contains("open.csv: another program has it open. It is saved as", "open-2.csv");
    assertThat(file("open.csv")).hasContent("old");
    assertThat(file("open-2.csv")).content().contains("single-threaded");
  }

  @Test
  void capitalsMakeNoSecondEntryAndAJdkForLinuxIsNotTaken() throws Exception {
    String linux = "Z:" + System.getProperty("java.home").replace('/', '\\');
    String twice = "\"O'Brien\\my code\\mandelbrot.java\" \"o'brien\\My Code\\Mandelbrot.java\"";
    assertThat(cmd("set JAVA_HOME_LINUX=" + linux, SUITE + "verify --size 8 --jdk 17 " + twice))
        .contains("PASSED: 1 ok");
    assertThat(cmd(SUITE + "verify --size 8 --jdk " + linux))
        .contains("has no bin/java that this system can run");
  }

  @Test
  void itDrawsToAFileAndToStandardOutput() throws Exception {
    cmd(SUITE + "200 -o \"O'Brien\\my code\\a.pbm\"", SUITE + "vector 200 > b.pbm");
    assertThat(file("O'Brien/my code/a.pbm")).hasBinaryContent(Contract.reference(200));
    assertThat(file("b.pbm")).hasBinaryContent(Contract.reference(200));
  }

  @Test
  void itVerifiesTheVariantsAndRefusesWhatNeedsLinux() throws Exception {
    assertThat(cmd(SUITE + "verify --size 200")).contains("PASSED", " 0 failed");

    assertThat(cmd(SUITE + "compare vector --cores 1")).contains("error: --cores", "Linux");
    assertThat(cmd(SUITE + "compare vector --metric cpu")).contains("only on Linux");
  }

  @Test
  void pathsInAnArgumentFileKeepTheirBackslashes() throws Exception {
    write("O'Brien/draw.cmd", "@" + SUITE + "%1\n");
    write(
        "paths.args",
        """
        # It's the same program each time.
        "O'Brien\\my code\\mandelbrot.java" --size 13 \\
        --exec 'exe="C:\\Program Files\\jdk\\bin\\java" -jar .\\mandelbrot.jar {n}'
        --exec .\\O'Brien\\draw
        """);
    assertThat(cmd(SUITE + "verify @paths.args")).contains("3 ok, 0 failed");
  }

  @Test
  void argumentsReachAProgramUnchanged() throws Exception {
    write(
        "words.args",
        """
        --exec "java Probe \\\\host\\a\\ 'b c\\' \\"d&e\\" 'f \\"g\\"' '' $h (i) {n}"
        """);
    assertThat(cmd(SUITE + "verify --size 8 @words.args"))
        .contains("stderr: \\\\host\\a\\][b c\\][d&e][f \"g\"][][$h][(i)][8");
  }

  @Test
  void aProgramThatCannotStartSaysWhy() throws Exception {
    assertThat(cmd(SUITE + "verify --size 8 --exec a\\b.exe --exec Probe.java"))
        .contains("'a\\b.exe' was not found.", "'Probe.java' is not executable. Put its");
  }

  @Test
  void theCommandsOfARaceWorkAsExported() throws Exception {
    String race =
        "compare vector \"O'Brien\\my code\" Renamed.java --size 200 --runs 2 --jdk 17"
            + " --jvm \"f=-Dx='C:\\a b\\'\" --export race.json --export race.md"
            + " --build \"shell=copy mandelbrot.jar \\\"a copy.jar\\\" >nul\""
            + " --exec \"shell=cd . && java -jar \\\"a copy.jar\\\" {n}\"";
    Files.copy(file("O'Brien/my code/mandelbrot.java"), file("Renamed.java"));
    assertThat(cmd(SUITE + race)).contains("is the fastest").doesNotContain("FAILED");
    assertThat(file("race.md")).content().contains("rem shell", "\"-Dx=C:\\a b\\\\\"");

    Files.delete(file("a copy.jar"));
    JsonObject saved =
        JsonParser.parseString(Files.readString(file("race.json"))).getAsJsonObject();
    List<JsonElement> entries = saved.getAsJsonArray("results").asList();
    assertThat(entries).hasSize(4);
    for (JsonElement element : entries) {
      JsonObject entry = element.getAsJsonObject();
      String build = entry.get("build").isJsonNull() ? "" : entry.get("build").getAsString();
      String run = entry.get("command_line").getAsString();
      assertThat(cmd(build, run + " 2>nul"))
          .isEqualTo(new String(Contract.reference(200), ISO_8859_1));
    }
  }

  @Test
  void jmhTimesAVariantAndAJavaFile() throws Exception {
    String race = "compare single-threaded \"O'Brien\\my code\" --jmh --size 64 --runs 2";
    assertThat(cmd(SUITE + race)).contains("JMH", "is the fastest").doesNotContain("FAILED");
  }

  /** Wine gives a program of Linux the id 0, of which Java takes every process for a descendant. */
  @Test
  void onlyAnEntrysOwnProcessesAreEnded() throws Exception {
    String said =
        cmd(
            "start /b java Probe sleep bystander",
            "java Probe await bystander",
            SUITE + "verify --size 8 --exec Z:\\bin\\echo",
            SUITE + "verify --size 8 --timeout 15 --exec \"cd . && java Probe sleep grandchild\"",
            "java Probe look grandchild",
            "java Probe look bystander");
    assertThat(said)
        .contains("timed out", "grandchild ended", "bystander runs")
        .doesNotContain("bug");
  }
}
