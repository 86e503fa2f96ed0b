package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rendering with the unpacked tar.gz, whose launcher is also run.sh's, and with the bare jar. */
@EnabledOnOs(OS.LINUX)
class DistributionIT {
  @TempDir static Path dir;
  private static Shell shell;

  @BeforeAll
  static void unpack() throws Exception {
    shell = Shell.withDistribution(dir);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$M\" 200",
        "\"$M\" vector 200",
        "ln -s \"$M\" link && ./link 200",
        "$JAVA_HOME/bin/java -jar \"$TARGET/mandelbrot.jar\" vector 200",
        "XDG_CACHE_HOME=/dev/null/none \"$M\" 200",
        "env -u JAVA_HOME \"$M\" 200",
        "mkfifo pipe; cat pipe & \"$M\" 200 -o pipe; wait",
        "\"$M\" 200 -o /dev/null && \"$M\" 200 -o /dev/stdout"
      })
  void writesOnlyThePictureAndNothingOnStandardError(String script) throws Exception {
    Shell.Result result = shell.run(script);
    assertThat(result.err()).isEmpty();
    assertThat(result.digest()).isEqualTo(Shell.DIGEST_200);
    assertThat(result.status()).isZero();
  }

  @Test
  void aTalkativeJvmStaysOffStandardOutput() throws Exception {
    String options = "JAVA_TOOL_OPTIONS='-Xlog:gc -XX:+UseG1GC -XX:+PrintCompilation' ";
    assertThat(shell.run(options + "\"$M\" 200").digest()).isEqualTo(Shell.DIGEST_200);
  }

  @Test
  void withoutC2VectorIsRefusedAndAutoFallsBack() throws Exception {
    String java = "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 \"$M\" ";
    Shell.Result named = shell.run(java + "vector 200");
    assertThat(named.status()).isEqualTo(3);
    assertThat(named.err()).contains("C2", "TieredStopAtLevel");
    assertThat(
            shell
                .run(java + "8000 --threads 1 --sources=-shortcuts,-cuda --verbose | head -c 1")
                .err())
        .contains("passed over vector", "chose unrolled-doubles");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "\"$M\"; vector",
        "\"$M\" --sources=-simd; array",
        "$JAVA_HOME/bin/java --limit-modules=java.base -cp \"$TARGET/mandelbrot.jar\""
            + " mandelbrot.internal.cli.Main; array"
      })
  void certifiedUsesTheVectorApiOnlyIfItIsThereAndAllowed(String start, String kernel)
      throws Exception {
    Shell.Result result = shell.run(start + " certified 32000 --threads=1 --verbose | md5sum");
    assertThat(result.err()).contains("chose the " + kernel + " kernel");
    assertThat(Files.readString(Path.of("expected/MD5SUMS")))
        .contains(result.out().replace("-\n", "mandelbrot-32000.pbm"));
  }

  @Test
  void aRenderLoadsNoLibraryAndNoSourceThatIsOff() throws Exception {
    String log =
        "JAVA_TOOL_OPTIONS=-Xlog:class+load:file=classes.log $JAVA_HOME/bin/java -jar"
            + " \"$TARGET/mandelbrot.jar\" ";
    assertThat(shell.run(log + "1000 --threads=2 -o /dev/null 2>/dev/null; cat classes.log").out())
        .contains("certified.Certified")
        .doesNotContain("picocli", "org.apache", "org.openjdk.jmh", "com.sun.jna", "jdk.incubator");
    assertThat(shell.run(log + "doctor --sources=-cuda,-simd &>/dev/null; cat classes.log").out())
        .contains("DoctorCommand")
        .doesNotContain("com.sun.jna", "jdk.incubator");
  }

  @Test
  void aFullDiskIsAnErrorAndAClosedPipeIsNot() throws Exception {
    for (String script :
        List.of("\"$M\" 2000 >/dev/full", "\"$M\" 2000 -o /dev/full", "\"$M\" list >/dev/full")) {
      Shell.Result full = shell.run("LC_ALL=C " + script);
      assertThat(full.status()).isEqualTo(1);
      assertThat(full.err()).hasLineCount(1).contains("No space left");
    }
    Shell.Result closed = shell.run("\"$M\" unrolled-doubles 1000000 | head -c 10");
    assertThat(closed).isEqualTo(new Shell.Result(141, "P4\n1000000", ""));
    assertThat(shell.run("\"$M\" 1000000 -o /dev/stdout | head -c 10")).isEqualTo(closed);
  }

  @Test
  void aSlowReaderOfANonBlockingPipeGetsEveryByte() throws Exception {
    String script =
        "{ dd oflag=nonblock status=none </dev/null; \"$M\" 4000; } | { sleep 1; cat; }";
    assertThat(shell.run(script).digest()).isEqualTo("9ef33c29e6913ffe3c5803ea97544851");
  }

  @Test
  void aSignalLeavesTheOldFileAndNoDraft() throws Exception {
    String script =
        """
        mkdir kept; echo old >kept/out.pbm
        "$M" single-threaded 100000 -o kept/out.pbm &
        until [[ $(find kept -name '.*' -size +0) ]]; do sleep 0.05; done
        kill $!; wait; ls -A kept; cat kept/out.pbm
        """;
    assertThat(shell.run(script).out()).isEqualTo("out.pbm\nold\n");
  }

  @Test
  void bashCompletesCommandsAndVariants() throws Exception {
    String complete =
        """
        source my*/share/bash-completion/completions/mandelbrot
        COMP_WORDS=(mandelbrot ve) COMP_CWORD=1 COMP_LINE='mandelbrot ve'
        _complete_mandelbrot; echo "${COMPREPLY[@]}"
        """;
    assertThat(shell.run(complete).out()).contains("verify", "vector");
  }
}
