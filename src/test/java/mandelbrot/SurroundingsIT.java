package mandelbrot;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The suite where containers and other people's builds put it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class SurroundingsIT {
  private static final String C_LOCALE = "unset LANG \"${!LC_@}\"; ";

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void saveAProgram() throws Exception {
    shell = Shell.withSharedDistribution(dir);
    Files.write(dir.resolve("8.pbm"), Contract.reference(8));
    save("Mine.java", "", "");
  }

  private void save(String file, String body, String others) throws Exception {
    Files.writeString(
        dir.resolve(file),
        """
        class Mine {
          public static void main(String[] args) throws Exception {
            %s System.out.write(java.util.Base64.getDecoder().decode("%s"));
          }
        }
        %s
        """
            .formatted(body, Base64.getEncoder().encodeToString(Contract.reference(8)), others));
  }

  @Test
  void inTheCLocaleNamesInFilesWorkAndEntriesKeepThatLocale() throws Exception {
    save("Mine.java", "if (System.getenv(\"LC_ALL\") != null) return;", "");
    save("Other.java", "new Größe();", "class Größe {}");
    Files.writeString(
        dir.resolve("args"),
        "--size 8 Mine.java Other.java --file zoë.pbm --exec 'test -z \"${LC_ALL+set}\" && cat"
            + " zoë.pbm; : {n}'");
    String script =
        C_LOCALE + "mv 8.pbm $'zo\\303\\253.pbm'; echo wrong >zoe.pbm; \"$M\" verify @args";
    assertThat(shell.run(script).out()).contains("4 ok, 0 failed");
  }

  @Test
  void aMissingLocaleInOneVariableGarblesNothing() throws Exception {
    String compare =
        " compare --exec 'cat {n}.pbm' --size 8 --runs 1 --title $'Gr\\303\\266\\303\\237e'"
            + " --export a.json";
    String locale = C_LOCALE + "export LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8; ";
    assertThat(shell.run(locale + Shell.JAR + compare).err()).contains("--title", "LC_ALL=C.UTF-8");
    assertThat(shell.run(locale + "\"$M\"" + compare).status()).isZero();
    assertThat(dir.resolve("a.json")).content(UTF_8).contains("\"title\": \"Größe\"");
  }

  @Test
  void aHeapSmallerThanOurOwnStartIsTaken() throws Exception {
    assertThat(shell.run("JDK_JAVA_OPTIONS=-Xmx8m \"$M\" 200").digest())
        .isEqualTo(Shell.DIGEST_200);
    assertThat(shell.run("JDK_JAVA_OPTIONS=-Xmx6m \"$M\" 200").err()).contains("at least -Xmx8m");
  }

  @Test
  void aFileMayBeAPipe() throws Exception {
    assertThat(shell.run("\"$M\" verify --file <(\"$M\" 1001)").out()).contains("1 ok, 0 failed");
  }

  @Test
  void outputWithoutEndIsToldThatItWasStopped() throws Exception {
    assertThat(shell.run("\"$M\" verify --size 8 --exec yes").out())
        .contains("The program was stopped");
  }

  @Test
  void withoutTheLauncherALetterThatTheLocaleLacksIsRefused() throws Exception {
    Files.writeString(dir.resolve("args"), "--size 8 --exec 'cat {n}.pbë | cat'");
    Shell.Result result = shell.run(C_LOCALE + Shell.JAR + " verify @args");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("not judged", "set LC_ALL=C.UTF-8");
  }

  @Test
  void aCompilerThatCrashesIsNotBlamedOnTheProgramAndLeavesNothing() throws Exception {
    // Only the compiler's JVM meets this exception, and then dies as it would under ulimit -v.
    String script =
        """
        ulimit -c 0; echo 'class A {}' >A.java
        export JAVA_TOOL_OPTIONS="-XX:+UnlockDiagnosticVMOptions -XX:AbortVMOnException=java.io.IOException
          '-XX:AbortVMOnExceptionMessage=no class with a main'"
        "$M" verify A.java --size 8
        """;
    assertThat(shell.run(script).out())
        .contains("not judged", "The trouble is the suite's", "SIGABRT")
        .doesNotContain("does not compile");
    assertThat(dir.toFile().list()).noneMatch(name -> name.endsWith(".log"));
  }

  /** Runs the script while a small file system with those options is mounted on {@code disk}. */
  private Shell.Result withDisk(String options, String script) throws Exception {
    String mount =
        "mkdir disk; mount -t tmpfs -o %s none disk || exit 77; trap 'umount disk' EXIT; ";
    Shell.Result result = shell.run(mount.formatted(options) + script);
    assumeTrue(result.status() != 77, "this takes the right to mount");
    return result;
  }

  @Test
  void norIsAFullTemporaryDirectory() throws Exception {
    String script =
        "cat /dev/zero >disk/full; JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=disk \"$M\" verify Mine.java"
            + " --size 8";
    assertThat(withDisk("size=8k", script).out())
        .contains("not judged", "needs room in the temporary directory");
  }

  @Test
  void aCacheOnANoexecDiskDoesNotKeepProgramsFromBeingMeasured() throws Exception {
    String script = "XDG_CACHE_HOME=$PWD/disk \"$M\" verify --size 8 --exec 'cat {n}.pbm'";
    Shell.Result result = withDisk("noexec", script);
    assertThat(result.err()).as("no warning that JNA failed").isEmpty();
    assertThat(result.status()).isZero();
  }

  @Test
  void aJarMayHaveItsMainClassInItsClassPathAndADotInAName() throws Exception {
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(dir.resolve("a.jar")))) {
      jar.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
      jar.write("Main-Class: Mine\nClass-Path: classes/\n".getBytes(US_ASCII));
      jar.putNextEntry(new ZipEntry("./res.txt"));
    }
    assertThat(
            shell
                .run("\"$JAVA_HOME/bin/javac\" -d classes Mine.java; \"$M\" verify a.jar --size 8")
                .out())
        .contains("1 ok, 0 failed");
  }

  @Test
  @EnabledForJreRange(minVersion = 24)
  void withoutNativeAccessTheLibraryIsQuietAndTrue() throws Exception {
    Files.writeString(
        dir.resolve("Use.java"),
        """
        class Use {
          public static void main(String[] args) throws Exception {
            System.out.println(mandelbrot.Mandelbrot.variants());
            mandelbrot.Mandelbrot.render(args[0], 999, java.io.OutputStream.nullOutputStream());
          }
        }
        """);
    String java = "\"$JAVA_HOME/bin/java\" -p \"$TARGET/mandelbrot.jar\" --add-modules=mandelbrot ";
    Shell.Result quiet = shell.run(java + "Use.java auto");
    assertThat(quiet.err()).isEmpty();
    assertThat(quiet.out()).contains("machine-code");
    Shell.Result denied = shell.run(java + "--illegal-native-access=deny Use.java machine-code");
    assertThat(denied.out()).contains("certified").doesNotContain("machine-code");
    assertThat(denied.err()).contains("--enable-native-access=mandelbrot");
  }
}
