package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.machine.Host;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rendering with the unpacked tar.gz, whose launcher is also run.sh's, and with the bare jar. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class DistributionIT {
  @TempDir static Path dir;
  private static Shell shell;

  @BeforeAll
  static void unpack() throws Exception {
    shell = Shell.withSharedDistribution(dir);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$M\" 200",
        "\"$M\" vector 200",
        "ln -s \"$M\" link && ./link 200",
        Shell.JAR + " vector 200",
        "mkdir own; cp -R \"$INSTALLED\"/{bin,lib} own; XDG_CACHE_HOME=/dev/null/none"
            + " own/bin/mandelbrot 200",
        "env -u JAVA_HOME \"$M\" 200",
        "mkfifo pipe; cat pipe & \"$M\" 200 -o pipe; wait",
        "\"$M\" 200 -o /dev/fd/3 3>&1 4>/dev/null >/dev/null",
        "\"$M\" 200 -o /dev/stderr 2>&1 >/dev/null",
        Shell.JAR + " 200 -o /proc/self/fd/7 7>&1" + " >/dev/null",
        "echo x >old; \"$M\" 200 >>old; \"$M\" 200 -o /dev/stdout >>old; tail -c 5011 old",
        "\"$M\" 200 -o /dev/null && \"$M\" 200 -o /dev/stdout"
      })
  void writesOnlyThePictureAndNothingOnStandardError(String script) throws Exception {
    Shell.Result result = shell.run(script);
    assertThat(result.err()).isEmpty();
    assertThat(result.digest()).isEqualTo(Shell.DIGEST_200);
    assertThat(result.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
  void aTalkativeJvmTalksOnStandardErrorAndInItsOwnLog(String variable) throws Exception {
    String options = "='-Xlog:gc -Xlog:gc:file=%s.log -XX:+UseG1GC -XX:+PrintCompilation' ";
    Shell.Result result = shell.run(variable + options.formatted(variable) + "\"$M\" 200");
    assertThat(result.digest()).isEqualTo(Shell.DIGEST_200);
    assertThat(result.err()).contains("Using G1");
    assertThat(dir.resolve(variable + ".log")).content().contains("Using G1");
  }

  @Test
  void aJvmThatCannotStartSaysSoOnStandardError() throws Exception {
    Shell.Result result = shell.run("_JAVA_OPTIONS=-Xmx1k \"$M\" 200");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("heap");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"})
  void aClosedStandardStreamIsAnErrorBeforeAnythingIsTouched(String closing) throws Exception {
    for (String start : List.of("\"$M\"", Shell.JAR)) {
      Shell.Result result = shell.run("XDG_CACHE_HOME=$PWD/no " + start + " 8 -o no " + closing);
      assertThat(result.status()).isEqualTo(1);
      assertThat(result.err()).matches(closing.contains("2") ? "" : "error: .* is closed.*\n");
      assertThat(dir.resolve("no")).doesNotExist();
    }
  }

  @Test
  void aDescriptorIsWrittenOnlyIfTheUserOpenedItForWriting() throws Exception {
    // The JDK's own files are open for reading too, under numbers that the user left free.
    String script =
        "echo old >read; for n in 3 8 99; do \"$M\" 8 -o /dev/fd/$n 8<read; echo $?; done; cat"
            + " read";
    assertThat(shell.run(script).out()).isEqualTo("1\n1\n1\nold\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-o /dev/stdout"})
  void aSocketGetsThePicture(String option) throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String script = "\"$M\" 200 " + option + " >/dev/tcp/127.0.0.1/" + server.getLocalPort();
      assertThat(shell.run(script)).isEqualTo(new Shell.Result(0, "", ""));
      try (Socket socket = server.accept()) {
        assertThat(DigestUtils.md5Hex(socket.getInputStream())).isEqualTo(Shell.DIGEST_200);
      }
    }
  }

  @Test
  void aUserWithoutAHomeLeavesNothingInTheWorkingDirectory() throws Exception {
    String script =
        "mkdir homeless; cd homeless; unset HOME XDG_CACHE_HOME;"
            + " JDK_JAVA_OPTIONS='-Duser.home=?' \"$M\" list | grep -cm1 ^cuda; ls -A";
    assertThat(shell.run(script).out()).isEqualTo("1\n");
  }

  @Test
  void onANoexecDiskMachineCodeGoesElsewhereOrExitsWith3() throws Exception {
    String script =
        """
        mkdir noexec; mount -t tmpfs -o noexec none noexec || exit 77
        trap 'umount noexec' EXIT
        java=("$JAVA_HOME/bin/java" -Djava.io.tmpdir=noexec -jar "$TARGET/mandelbrot.jar")
        "${java[@]}" machine-code 200 | md5sum
        env -i "${java[@]}" machine-code 200; echo $?; ls -A noexec
        """;
    Shell.Result result = shell.run(script);
    assumeTrue(result.status() != 77, "this takes the right to mount");
    assertThat(result.out()).isEqualTo(Shell.DIGEST_200 + "  -\n3\n");
    assertThat(result.err()).hasLineCount(1).contains("mounted noexec", "XDG_RUNTIME_DIR");
  }

  @Test
  void withoutC2VectorIsRefused() throws Exception {
    Shell.Result named = shell.run("JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 \"$M\" vector 200");
    assertThat(named.status()).isEqualTo(3);
    assertThat(named.err()).contains("TieredStopAtLevel");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "\"$M\"; assembled and checked",
        "\"$M\" --sources=-machine-code; compiled the kernel",
        "\"$M\" --sources=-simd; chose the array loops",
        "$JAVA_HOME/bin/java --limit-modules=java.base -cp \"$TARGET/mandelbrot.jar\""
            + " mandelbrot.internal.cli.Main --sources=-machine-code; chose the array loops"
      })
  void certifiedUsesOnlyAKernelThatIsThereAndAllowed(String start, String kernel) throws Exception {
    // The choice is made before the first row.
    String bytes = Boolean.getBoolean("exhaustive") ? "cat" : "head -c 20";
    Shell.Result result =
        shell.run(start + " certified 64000 --threads=1 --verbose | " + bytes + " | md5sum");
    assertThat(result.err()).contains(kernel);
    if (Boolean.getBoolean("exhaustive")) {
      assertThat(Files.readString(Path.of("expected/MD5SUMS")))
          .contains(result.out().replace("-\n", "mandelbrot-64000.pbm"));
    }
  }

  private static String classesLoadedBy(String command) throws Exception {
    return shell
        .run(
            "JAVA_TOOL_OPTIONS=-Xlog:class+load:file=classes.log "
                + command
                + " >/dev/null && cat classes.log")
        .out();
  }

  @ParameterizedTest
  @CsvSource({
    "200, SingleThreaded",
    "1000, MachineKernel",
    "4000, MachineProver",
    "1000 --sources=-simd, UnrolledDoubles"
  })
  void aRenderLoadsNoLibrary(String arguments, String variantsClass) throws Exception {
    assertThat(classesLoadedBy(Shell.JAR + " --threads=2 " + arguments))
        .contains(variantsClass)
        .doesNotContain(
            "picocli",
            "org.apache",
            "com.google",
            "org.openjdk.jmh",
            "com.sun.jna",
            "jdk.incubator");
  }

  @Test
  void aSourceThatIsOffIsNotLoaded() throws Exception {
    assertThat(classesLoadedBy(Shell.JAR + " doctor --sources=-cuda,-simd"))
        .contains("DoctorCommand")
        .doesNotContain("com.sun.jna", "jdk.incubator");
  }

  @Test
  void aLackOfDirectMemoryIsNamed() throws Exception {
    Shell.Result result =
        shell.run("JAVA_TOOL_OPTIONS=-XX:MaxDirectMemorySize=200k \"$M\" 2000 --threads 16");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("direct buffer memory", "-XX:MaxDirectMemorySize for");
  }

  @Test
  void whereTheDriverWasSoughtIsToldOnlyByDoctorAndToWhoAsksForCuda() throws Exception {
    assumeFalse(Host.mayHaveGpu());
    String places = "/usr/lib/wsl/lib";
    String cudaOnly = " --sources=-all,+cuda";
    assertThat(shell.run("\"$M\" verify --size 8" + cudaOnly + "; \"$M\" list" + cudaOnly).out())
        .contains("no usable NVIDIA driver")
        .doesNotContain(places);
    assertThat(shell.run("\"$M\" doctor" + cudaOnly).out()).containsOnlyOnce(places);
    assertThat(shell.run("\"$M\" cuda 8").err()).containsOnlyOnce(places);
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

  /** The disk has room for the draft, but not for a second copy. */
  @Test
  void anotherUsersFileKeepsItsOwnerAndIsWholeEvenIfTheDiskFillsUp() throws Exception {
    String script =
        """
        disk=$(mktemp -d); chmod 777 "$disk"; mount -t tmpfs -o size=200k,mode=777 none "$disk" || exit 77
        trap 'cd /; umount "$disk"; rmdir "$disk"' EXIT
        cd "$disk"; echo old >out; chmod 666 out
        as_nobody() {
          setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps=+dac_read_search \\
            --ambient-caps=+dac_read_search "$JAVA_HOME/bin/java" -XX:-UsePerfData -jar "$TARGET/mandelbrot.jar" "$@"
        }
        as_nobody single-threaded 1000 -o out; cat out; ls -A
        as_nobody single-threaded 200 -o out; stat -c %u out; md5sum <out
        """;
    Shell.Result result = shell.run("export LC_ALL=C; " + script);
    assumeTrue(result.status() != 77, "this takes the right to mount");
    assertThat(result.err()).contains("No space left");
    assertThat(result.out()).isEqualTo("old\nout\n0\n" + Shell.DIGEST_200 + "  -\n");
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
  void theListFitsEightyColumnsWithoutBreakingAWord() throws Exception {
    String narrow = shell.run("COLUMNS=80 \"$M\" list").out();
    assertThat(narrow.lines()).allMatch(line -> line.length() <= 80);
    assertThat(narrow.split("[\\s,]+"))
        .containsAll(List.of(shell.run("\"$M\" list").out().split("[\\s,]+")));
  }

  @Test
  void bashCompletesCommandsAndVariants() throws Exception {
    String complete =
        """
        source "$INSTALLED"/share/bash-completion/completions/mandelbrot
        COMP_WORDS=(mandelbrot ve) COMP_CWORD=1 COMP_LINE='mandelbrot ve'
        _complete_mandelbrot; echo "${COMPREPLY[@]}"
        """;
    assertThat(shell.run(complete).out()).contains("verify", "vector");
  }
}
