package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The stopwatch, end to end, with real programs that misbehave. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class CompareIT {
  @TempDir static Path dir;
  private static Shell shell;

  @BeforeAll
  static void unpack() throws Exception {
    shell = Shell.withSharedDistribution(dir);
    Files.write(dir.resolve("13"), Contract.reference(13));
  }

  private static List<JsonObject> exported(String file, String list) throws IOException {
    JsonObject json = JsonParser.parseString(Files.readString(dir.resolve(file))).getAsJsonObject();
    return json.getAsJsonArray(list).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static List<String> names(String file, String list) throws IOException {
    return exported(file, list).stream().map(entry -> entry.get("command").getAsString()).toList();
  }

  private static void assertEnded(String pidFile) throws IOException {
    for (String pid : Files.readAllLines(dir.resolve(pidFile))) {
      Path stat = Path.of("/proc", pid, "stat");
      assertThat(!Files.exists(stat) || Files.readString(stat).contains(") Z")).as(pid).isTrue();
    }
  }

  @Test
  void timesTheRightProgramsAndDiagnosesTheOthers() throws Exception {
    Shell.Result result =
        shell.run(
            """
            "$M" compare --size 13 --runs 2 --timeout 3 --export all.json --export all.svg \
              --export all.csv --export all.md --exec tiny=cat --exec 'wrong=head -c 20' \
              --exec 'slow=sh -c "sleep 60"' --exec 'crashing=sh -c "echo oops >&2; exit 9"' \
              --exec 'forking=sh -c '\\''setsid sleep 60 & echo $! >>forked; cat 13'\\'
            """);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("timed out", "oops").doesNotContain("\033");
    assertThat(names("all.json", "results")).containsExactlyInAnyOrder("tiny", "forking");
    assertThat(names("all.json", "failures"))
        .containsExactlyInAnyOrder("wrong", "slow", "crashing");
    JsonObject tiny =
        exported("all.json", "results").get(names("all.json", "results").indexOf("tiny"));
    assertThat(tiny.getAsJsonArray("memory_usage_byte").get(0).getAsLong())
        .isBetween(1L, 10L << 20);
    assertEnded("forked");
  }

  @Test
  void variantsRunUnderEachSetOfFlagsAndARefusedSetFailsAlone() throws Exception {
    String jvms = " --size 13 --jvm default= --jvm typo=-XX:+NoSuchFlag";
    String more = " --jvm idle=-server --jvm off=-Xshare:off --jvm h=-XX:+AggressiveHeap";
    shell.run("\"$M\" compare single-threaded --runs 1 --export flags.json" + jvms + more);
    assertThat(exported("flags.json", "results"))
        .extracting(e -> e.get("command").getAsString() + " " + e.get("start").getAsString())
        .containsExactlyInAnyOrder(
            "single-threaded (default) launcher",
            "single-threaded (idle) launcher",
            "single-threaded (h) launcher",
            "single-threaded (off) launcher-without-cache");
    assertThat(exported("flags.json", "failures").toString()).contains("Unrecognized VM option");
    assertThat(shell.run("\"$M\" verify single-threaded" + jvms).out())
        .contains("Unrecognized VM option", "1 ok, 1 failed");
  }

  @Test
  void aJdkIsFoundByItsVersionAndRunsTheEntry() throws Exception {
    String version = System.getProperty("java.version");
    Shell.Result result =
        shell.run(
            "\"$M\" compare single-threaded --size 13 --runs 1 --export jdk.json --jdk " + version);
    assertThat(result.status()).as(result.err()).isZero();
    JsonObject entry = exported("jdk.json", "results").get(0);
    assertThat(entry.getAsJsonObject("parameters").get("jdk").getAsString()).isEqualTo(version);
    assertThat(entry.get("command_line").getAsString())
        .contains("JAVA_HOME=" + System.getProperty("java.home"));
  }

  @Test
  void coresConfineChildrenTooAndKeepSavesEachEntrysStderr() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    Shell.Result result =
        shell.run(
            """
            mkdir -p kept/p-1-core; echo mine >kept/p-1-core/stderr.txt
            "$M" compare --size 13 --runs 1 --cores 1,2 --keep kept --export cores.json thread-per-row \\
              --exec 'p=sh -c "echo \\$(nproc) {threads} >&2; cat 13"' >/dev/null
            cat kept/p-1-core/* kept/p-1-core-2/* kept/p-2-cores/* | xargs
            """);
    assertThat(result.out())
        .isEqualTo("mine == check 1 1 == timed run 1 1 1 == check 2 2 == timed run 1 2 2\n");
    assertThat(result.err()).contains("kept/p-1-core exists", "are in kept/p-1-core-2");
    assertThat(exported("cores.json", "results").toString())
        .contains("\"cores\":\"2\"", "thread-per-row (1 core)", "taskset -c", "--threads=1");
    assertThat(shell.run("\"$M\" compare --cores 4096").status()).isEqualTo(2);
  }

  @Test
  void whatWouldBeUnfairIsCountedOrWarnedOf() throws Exception {
    Shell.Result result =
        shell.run(
            """
            for i in $(seq $(nproc)); do timeout 20 yes >/dev/null & done
            "$M" compare --size 13 --runs 1 --threads 1 --export unfair.json \\
              --exec 'p=sh -c "(ulimit -t 1; while :; do :; done) | cat 13 & sleep 1.2"'
            kill $(jobs -p)
            """);
    assertThat(result.out())
        .contains("--threads does not reach p", "use --cores", "the machine was busy");
    assertThat(exported("unfair.json", "results").get(0).get("user").getAsDouble())
        .as("the CPU time of a worker that nobody waits for")
        .isGreaterThan(0.1);
  }

  @Test
  @Tag("exhaustive")
  void theGateWorksInAnotherRepository() throws Exception {
    Shell.Result result =
        shell.run(
            """
            mkdir -p theirs/ci; cd theirs; cp "$INSTALLED"/examples/ci/* ci; cp "$INSTALLED"/src/solutions/unrolled/*.java .
            sed -i 's/^src.*/mandelbrot.java/; s/16000/200/; s/120/1/' ci/race.args
            git init -q; git add .; git -c user.name=test -c user.email=test@example.org commit -qm first
            export PATH=$INSTALLED/bin:$PATH GITHUB_STEP_SUMMARY=$PWD/summary
            ci/gate speed abc || ci/gate speed 900 HEAD >/dev/null && ls speed | xargs && cat summary
            """);
    assertThat(result.out())
        .startsWith("report.html results.json summary.md\n")
        .contains("Against HEAD", "mandelbrot.java", "N = 13, 200 and 1001");
    assertThat(result.err()).contains("--fail-if-slower must be a number");
  }

  @Test
  @Tag("exhaustive")
  void aCacheThatJavaDidNotUseIsNotClaimed() throws Exception {
    String options = "JDK_JAVA_OPTIONS='-XX:ObjectAlignmentInBytes=16' \"$M\" ";
    shell.run(options + "compare single-threaded --size 13 --runs 1 --export unshared.json");
    assertThat(exported("unshared.json", "results").get(0).get("start").getAsString())
        .isEqualTo("launcher-without-cache");
    assertThat(shell.run(options + "doctor --sources=-all").out())
        .containsPattern("cache +not used");
  }

  @Test
  @Tag("exhaustive")
  void aCacheIsRecognisedWhateverTheUserLogs() throws Exception {
    shell.run(
        "\"$M\" compare single-threaded --size 13 --runs 1 --export logged.json"
            + " --jvm gc=-Xlog:gc --jvm none=-Xlog:disable");
    assertThat(exported("logged.json", "results"))
        .extracting(entry -> entry.get("start").getAsString())
        .containsExactly("launcher", "launcher");
  }

  @Test
  @Tag("exhaustive")
  void aProgramCannotTellTimedRunsFromCheckedOnesUnlessTheyAreDiscarded() throws Exception {
    Files.writeString(dir.resolve("peeks.sh"), "[ -p /dev/stdout ] || exit 1; cat 13");
    Files.writeString(
        dir.resolve("race.args"),
        "--size 13 --runs 2 # short\n--build 'p=cp peeks.sh built.sh'\n--exec 'p=sh built.sh'\n");
    assertThat(shell.run("\"$M\" compare @race.args").status()).isZero();
    assertThat(shell.run("\"$M\" compare @race.args --output discard").out())
        .contains("timed run 1 of 2");
    Files.copy(Path.of("src/test/resources/results-v1.json"), dir.resolve("released.json"));
    assertThat(shell.run("\"$M\" compare @race.args --baseline released.json").out())
        .contains("timed run 1 of 2");
  }

  @Test
  void withoutATemporaryDirectoryItStillJudgesEveryRunAndSaysWhatIsLost() throws Exception {
    Shell.Result result =
        shell.run(
            """
            "$M" 8000 -o 8000
            XDG_CACHE_HOME=/proc/none "$JAVA_HOME/bin/java" -Djava.io.tmpdir=/proc/none \
              -jar "$TARGET/mandelbrot.jar" compare --size 8000 --runs 3 --exec cat --export t.json \
              --exec 'third=echo >>thirds; [ $(wc -l <thirds) != 3 ] && cat {n} || tr 0 1 <{n}'
            """);
    assertThat(names("t.json", "results")).containsExactly("cat");
    assertThat(result.out()).contains("third: wrong output", "timed run 2 of 3");
    // From Java 21 on, the JVM has a warning of its own.
    assertThat(result.err().lines())
        .filteredOn(line -> !line.startsWith("WARNING: java.io.tmpdir"))
        .satisfiesExactly(
            line -> assertThat(line).contains("CPU time and memory are not measured", "JNA"),
            line -> assertThat(line).contains("times include hashing", "/proc/none"));
  }

  @Test
  @Tag("exhaustive")
  void aClearRegressionFailsAndAnImprovementDoesNot() throws Exception {
    String compare = "\"$M\" compare --size 13 --runs 5 --exec 'p=sh -c \"sleep %s; cat 13\"' %s";
    String against = "--baseline old.json --fail-if-slower 20";
    assertThat(shell.run(compare.formatted("0.1", "--export old.json")).status()).isZero();
    assertThat(shell.run(compare.formatted("0", against)).status()).isZero();
    Shell.Result slower = shell.run(compare.formatted("0.6", against));
    assertThat(slower.status()).isEqualTo(1);
    assertThat(slower.err()).contains("slower than its baseline");
  }

  @Test
  void aSignalEndsTheChildrenAndStillExports() throws Exception {
    Files.writeString(
        dir.resolve("hangs.sh"),
        "echo >>calls; if [ $(wc -l <calls) -gt 3 ]; then sleep 60 & echo $! >hung; wait; fi; cat"
            + " 13");
    Shell.Result result =
        shell.run(
            """
            "$M" compare --size 13 --exec 'hangs=sh hangs.sh' --export cut.json &
            until [[ -s hung ]]; do sleep 0.05; done; kill $!; wait $!
            """);
    assertThat(result.status()).isEqualTo(143);
    assertThat(exported("cut.json", "results").get(0).getAsJsonArray("times").size()).isEqualTo(2);
    assertEnded("hung");
  }

  @Test
  void jmhRunsFromThePlainJar() throws Exception {
    String java = "$JAVA_HOME/bin/java -jar \"$TARGET/mandelbrot.jar\" ";
    Shell.Result result =
        shell.run(java + "compare vector --jmh --size 200 --runs 1 --export jmh.json");
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    assertThat(exported("jmh.json", "results").get(0).get("median").getAsDouble()).isPositive();
  }

  @Test
  @Tag("exhaustive")
  void autoFollowsThePlanThatTuneSavedAndASecondTuneReusesIt() throws Exception {
    String tune = "\"$M\" tune --sources=-simd,-cuda";
    String first = shell.run(tune).out();
    assertThat(first)
        .contains("single-threaded", "thread-per-row", "unrolled-doubles")
        .containsPattern("to 1000000 +use certified")
        .contains("(0 stored timings reused)");
    assertThat(shell.run(tune).out())
        .startsWith(first.substring(0, first.indexOf("Saved")))
        .doesNotContain("(0 stored");
    assertThat(shell.run("\"$M\" 16000 --verbose -o /dev/null").err())
        .contains("chose certified: the plan " + dir + "/cache/mandelbrot/plan.txt");
  }
}
