package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's caches and JIT flags, whose failures would show only as lost time. */
@EnabledOnOs(LINUX)
class StartUpIT {
  private static final String DIGEST_4000 = "9ef33c29e6913ffe3c5803ea97544851";

  /**
   * A Java that logs. Options in the environment would do that too, but would also change which
   * cache the launcher uses.
   */
  private static final String MAKE_SPY =
      """
      mkdir -p spy/bin; cp "$JAVA_HOME/release" spy; ln -s "$JAVA_HOME/bin/java" spy/real
      cat >spy/bin/java <<'END'
      #!/usr/bin/env bash
      [[ $LOG && $1 == -Xlog:disable ]] && set -- "$1" "-Xlog:$LOG:file=java.log::filecount=0" "${@:2}"
      exec "${0%/bin/java}/real" "$@"
      END
      chmod +x spy/bin/java
      """;

  @TempDir static Path dir;
  private static Shell shell;

  @BeforeAll
  static void unpack() throws Exception {
    shell = Shell.withDistribution(dir);
    assertThat(shell.run(MAKE_SPY).err()).isEmpty();
  }

  /** What Java logs under those tags while {@code vector} renders, with the caches in place. */
  private static List<String> log(String tags) throws Exception {
    String script =
        "export JAVA_HOME=$PWD/spy XDG_CACHE_HOME=\"$PWD/my cache\";"
            + " \"$M\" 8 >/dev/null && LOG=%s \"$M\" vector 4000";
    assertThat(shell.run(script.formatted(tags)).digest()).isEqualTo(DIGEST_4000);
    return Files.readAllLines(dir.resolve("java.log"));
  }

  @Test
  void javaAcceptsTheCacheAndFindsTheVectorApiInIt() throws Exception {
    assertThat(log("class+load"))
        .filteredOn(line -> line.contains(".DoubleVector source"))
        .hasSize(1)
        .allMatch(line -> line.contains("shared objects file"));
  }

  @Test
  void theCacheIsMadeOnceAndAgainOnlyForANewJar() throws Exception {
    String script = "\"$M\" 8 >/dev/null; ls -lR --full-time cache";
    String listing = shell.run(script).out();
    assertThat(shell.run(script).out()).isEqualTo(listing);
    assertThat(shell.run("touch my*/lib/mandelbrot.jar; " + script).out()).isNotEqualTo(listing);
  }

  @Test
  void theKernelKeepsItsVectorsOffTheHeap() throws Exception {
    // Boxed vectors would fill the young generation thousands of times; the warm-up, once or twice.
    assertThat(log("gc")).anyMatch(line -> line.contains("Using")).hasSizeLessThan(100);
  }

  @Test
  void theWarmUpLeavesThePictureNoBranchThatC2HasNotSeen() throws Exception {
    assertThat(log("jit+compilation=debug"))
        .filteredOn(line -> line.matches(".* 4 +\\S+VectorKernel::paint .*"))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yes | head -99 >\"$file\"", "head -c 500000 saved >\"$file\"", "true"})
  void aCacheFileThatIsSpoiltCutShortOrGoneIsMadeAgain(String replace) throws Exception {
    String script =
        """
        "$M" 8 >/dev/null
        for file in cache/mandelbrot/classes/*/*.{jsa,aot,jar}; do
          [[ -f $file ]] || continue
          mv -f "$file" saved; %s
          "$M" vector 200 | md5sum
          [[ $(wc -c <"$file") -gt 500000 ]] || echo "$file was not made again"
        done | uniq
        """;
    assertThat(shell.run(script.formatted(replace)))
        .isEqualTo(new Shell.Result(0, Shell.DIGEST_200 + "  -\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xshare:off", "-XX:SharedArchiveFile=none", "-XX:+UseParallelGC"})
  void theUsersOwnJavaOptionsDoNotClashWithTheCache(String option) throws Exception {
    String script = "XDG_CACHE_HOME=$PWD/own JAVA_TOOL_OPTIONS=%s \"$M\" vector 200";
    assertThat(shell.run(script.formatted(option)).digest()).isEqualTo(Shell.DIGEST_200);
  }

  @Test
  void anInterruptedFirstRunEndsAndLeavesNoEmptyCacheBehind() throws Exception {
    String script =
        """
        mkdir -p ended/bin; cp "$JAVA_HOME/release" ended
        printf '#!/bin/sh\\nexit 130' >ended/bin/java; chmod +x ended/bin/java
        JAVA_HOME=$PWD/ended XDG_CACHE_HOME=$PWD/ended/cache "$M" 8; echo $?; find ended/cache -type f
        """;
    assertThat(shell.run(script).out()).isEqualTo("130\n");
  }

  @Test
  void mistypedSourcesFillNoCache() throws Exception {
    String script =
        "XDG_CACHE_HOME=$PWD/typo \"$M\" 8 --sources=typo; echo $?; find typo -name '*typo.*' -size"
            + " +1k";
    assertThat(shell.run(script).out()).isEqualTo("2\n");
  }

  @Test
  void theCacheIsMadeWithoutSourcesThatAreOff() throws Exception {
    String script =
        "XDG_CACHE_HOME=$PWD/c%d \"$M\" 8 %s >/dev/null;"
            + " grep -rl --exclude='*.jar' Double128Vector c%1$d";
    assertThat(shell.run(script.formatted(1, "")).out()).containsAnyOf(".jsa", ".aot");
    assertThat(shell.run(script.formatted(2, "--sources -simd")).out()).isEmpty();
  }
}
