package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the launcher finds Java and looks after its cache, mostly with a stand-in for Java. */
@EnabledOnOs(value = LINUX, disabledReason = "needs bash and Linux's tools")
class LauncherIT {
  /**
   * {@code jdk DIR} makes a JDK whose Java prints its arguments, and writes a word for a cache,
   * unless the file {@code refuse} exists. Only CacheMaker runs on the real one.
   */
  private static final String PRELUDE =
      """
      export REAL=$JAVA_HOME HERE=$PWD JAVA_HOME=$PWD/jdk XDG_CACHE_HOME=$PWD/cache
      jdk() {
        mkdir -p "$1"/{bin,lib}; echo 'JAVA_VERSION="21.0.1"' >"$1/release"
        cp "$HERE/java" "$1/bin"; ln -s "$REAL/lib/modules" "$1/lib"
      }
      cat >java <<'END'
      #!/usr/bin/env bash
      [[ $* == *make-cache* ]] && exec "$REAL/bin/java" "$@"
      for word; do
        [[ $word == -XX:ArchiveClassesAtExit=* || $word == -XX:AOTCacheOutput=* ]] || continue
        echo made >>"$HERE/attempts"
        [[ -e $HERE/refuse ]] && echo "no room" && exit 1
        echo classes >"${word#*=}"
      done
      echo "$0 $*"
      END
      chmod +x java; jdk jdk
      trap 'find "$HERE" -name modules -type l -exec rm {} +' EXIT
      """;

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void unpack() throws Exception {
    shell = Shell.withDistribution(dir);
  }

  private Shell.Result run(String script) throws Exception {
    return shell.run(PRELUDE + script);
  }

  @ParameterizedTest
  @ValueSource(strings = {"libexec/openjdk.jdk/Contents/Home", "libexec", "Contents/Home"})
  void javaHomeMayBeAPackageThatHoldsTheJdk(String inner) throws Exception {
    String script =
        "jdk brew/%s; ln -s %<s/bin brew; JAVA_HOME=brew XDG_CACHE_HOME= HOME= \"$M\" 8";
    assertThat(run(script.formatted(inner)).err()).startsWith(dir + "/brew/" + inner + "/bin/java");
  }

  @Test
  void withoutJavaHomeTheNewestJavaWins() throws Exception {
    String script =
        """
        jdk '.jdks/a b'; sed -i s/21/99/ .jdks/*/release
        unset JAVA_HOME; HOME=$PWD PATH=$PWD/jdk/bin:$PATH "$M" 8
        """;
    assertThat(run(script).err()).startsWith(dir + "/.jdks/a b/bin/java").contains("cache=/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "echo 'JVM_VARIANT=\"Openj9\"' >>jdk/release; -XX:|-Xlog",
        "export OSTYPE=msys; mandelbrot.stdout|mandelbrot.launcher"
      })
  void otherJvmsAndWindowsGetOnlyWhatTheyUnderstand(String setUp, String absent) throws Exception {
    Shell.Result result = run(setUp + "; \"$M\" 8");
    assertThat(result.out() + result.err()).endsWith(".jar 8\n").doesNotContainPattern(absent);
  }

  @Test
  void anOddPathRunsInTheCLocaleAndAColonIsNamed() throws Exception {
    String script =
        """
        export LC_ALL=C JDK_JAVA_OPTIONS=-Xshare:off; odd=$'a b \\303\\274'
        mv my\\ programs "$odd"; "$odd/bin/mandelbrot" 200 -o "$odd/$odd" && md5sum <"$odd/$odd"
        mv "$odd" a:b; a:b/bin/mandelbrot 8
        """;
    Shell.Result result = shell.run(script);
    assertThat(result.out()).startsWith(Shell.DIGEST_200);
    assertThat(result.err()).contains("a path with a colon");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void busyBoxHasAllThatItNeeds() throws Exception {
    assumeTrue(Shell.hasBusyBox());
    shell = shell.withOnlyBusyBox();
    Shell.Result result = run("\"$M\" 8; \"$M\" 8; cat attempts");
    assertThat(result.out()).isEqualTo("made\n");
    assertThat(result.err().lines()).hasSize(2).allMatch(line -> line.contains("cache=/"));
  }

  @Test
  void manyFirstRunsMakeOneCache() throws Exception {
    assertThat(run("for i in {1..6}; do \"$M\" 8 & done; wait; cat attempts").out())
        .isEqualTo("made\n");
  }

  @Test
  void whateverSpoilsACacheHasItMadeAgainOnce() throws Exception {
    String script =
        """
        after() { "$@"; "$M" 8 2>/dev/null; "$M" 8 2>&1 | grep -o cache=/; cat attempts; rm attempts; }
        after true; cd cache/*/*/*/*/; entry=$PWD; cd "$HERE"
        after touch my*/lib/*.jar
        """;
    String more =
        """
        after rm "$entry/classes"
        after dd if=/dev/zero of="$entry/stamp" bs=9 count=1 conv=notrunc
        after sed -i s/0.1/0.2/ jdk/release
        """;
    boolean all = Boolean.getBoolean("exhaustive");
    assertThat(run(all ? script + more : script).out())
        .isEqualTo("cache=/\nmade\n".repeat(all ? 5 : 2));
  }

  @Test
  void aFailureIsTriedAgainAtOnceAndThenAfterAPause() throws Exception {
    String script =
        """
        touch refuse; for i in 1 2 3; do "$M" 8; done; wc -l <attempts
        failed=$(echo cache/*/*/*/*/failed); tail -1 "$failed"
        rm refuse; touch -d yesterday "${failed%/*}/paused"; "$M" 8 2>&1 | grep -o cache=/
        """;
    assertThat(run(script).out()).isEqualTo("2\nno room\ncache=/\n");
  }

  @Test
  @Tag("exhaustive")
  void cachesThatCannotServeAndDraftsAreRemoved() throws Exception {
    String script =
        """
        cp -R my\\ programs gone; cp -R my\\ programs kept
        gone/bin/mandelbrot 8; kept/bin/mandelbrot 8; rm -r gone
        cp -R my\\ programs killed; killed/bin/mandelbrot 8
        (cd cache/*/startup/*_killed_*/*; rm stamp; touch draft-1)
        "$M" 8; ls cache/*/startup | sed 's/.*_\\([a-z]*\\)_lib.*/\\1/' | sort
        """;
    assertThat(run(script).out()).isEqualTo("kept\nprograms\n");
  }

  @Test
  void whatWeDidNotMakeIsLeftAloneWhereverItLies() throws Exception {
    String script =
        """
        cp -R my\\ programs gone; gone/bin/mandelbrot 8; rm -r gone
        root=cache/mandelbrot/startup; old=$(echo $root/*/*); mkdir -p far/{a,b}; cp "$old"/* far/a
        ln -s "$PWD/far" $root/link; ln -s "$PWD/far/a" "$old/../link"
        theirs=(my\\ programs/cache/app/{data,x/y} cache/mandelbrot/classes/pkg/A.class "$old/notes"
          $root/{lock,pkg/A.class,pkg/sub/{stamp,log,mandelbrot-cache}})
        for file in "${theirs[@]}"; do mkdir -p "${file%/*}"; echo mine >"$file"; done
        "$M" 8 2>&1 | grep -o cache=/
        cat "${theirs[@]}" | grep -c mine; ls "$old" far/a my*/cache | xargs
        """;
    assertThat(run(script).out())
        .startsWith("cache=/\n9\n")
        .contains(": notes far/a: classes flags hints mandelbrot-cache stamp vector.jar my")
        .endsWith("cache: app\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm stamp; ln -s \"$HERE/mine\" log", "rm *; ln \"$HERE/mine\" flags"})
  void aCacheIsNotMadeOverAnythingOfTheUsers(String spoil) throws Exception {
    String script =
        """
        echo mine >mine; "$M" 8; cd cache/*/*/*/*/; %s
        "$M" 8 2>&1 | grep -o 'not ours'; cat "$HERE/mine" $(ls log || ls flags)
        """;
    assertThat(run(script.formatted(spoil)).out()).isEqualTo("not ours\nmine\nmine\n");
  }

  @Test
  void anInterruptedFirstRunEnds() throws Exception {
    String script = "printf '#!/bin/sh\\necho >>starts; exit 130' >jdk/bin/java; \"$M\" 8";
    assertThat(run(script).status()).isEqualTo(130);
    assertThat(dir.resolve("starts")).hasContent("\n");
  }
}
