package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** run.sh in a copy of the sources, as a new user meets it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class RunScriptIT {
  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void copySources() throws Exception {
    shell = new Shell(dir, Map.of("PROJECT", Path.of("").toAbsolutePath().toString()));
    shell.run("mkdir 'a clone' && cp -R \"$PROJECT\"/{pom.xml,run.sh,src,expected} 'a clone'");
    shell.run("touch -d tomorrow 'a clone/src/main/java/mandelbrot/Mandelbrot.java'");
    shell.run("ln -s 'a clone/run.sh' link");
  }

  /** This Maven only hands over the jar that the real one has made, unless a source is broken. */
  @Test
  void buildsOnlyAtFirstAfterAChangeAndWhenTheJarIsDamaged() throws Exception {
    String script =
        """
        mkdir bin; cat >bin/mvn <<'END'
        #!/usr/bin/env bash
        [[ -e "a clone/src/main/broken" ]] && echo "it is broken" && exit 1
        for word; do [[ $word == -DbuildDirectory=* ]] && work=${word#*=}; done
        mkdir "$work" && cp "$TARGET/mandelbrot.jar" "$work"
        END
        chmod +x bin/mvn; PATH=$PWD/bin:$PATH; export JAVA_TOOL_OPTIONS=-Xshare:off
        after() { "$@"; ./link 1 2>&1 | grep -aoE '^(Building|P4|it is broken)' | xargs; }
        after true
        after touch a*/pom.xml
        after truncate -s 9999 a*/target/run/mandelbrot.jar
        ls -d a*/target/run/build.* | wc -l
        after touch 'a clone/src/main/broken'
        """;
    String built = "Building P4";
    assertThat(shell.run(script).out().lines())
        .containsExactly(built, "P4", built, "1", "Building it is broken");
  }

  /** One test, since every build takes seconds. */
  @Test
  @Tag("exhaustive")
  void buildsOnceForTwoFirstRunsAndAgainOnlyAfterAChange() throws Exception {
    Shell.Result both = shell.run("./link 200 >a & 'a clone/run.sh' 200 >b; wait; md5sum a b");
    assertThat(both.out()).isEqualTo(Shell.DIGEST_200 + "  a\n" + Shell.DIGEST_200 + "  b\n");
    assertThat(both.err()).isEqualTo("Building the suite...\n");

    Path jar = dir.resolve("a clone/target/run/mandelbrot.jar");
    Path first = jar.toRealPath();
    assertThat(shell.run("cd / && \"$OLDPWD/link\" vector 200").digest())
        .isEqualTo(Shell.DIGEST_200);
    assertThat(jar.toRealPath()).isEqualTo(first);

    Shell small = Shell.hasBusyBox() ? shell.withOnlyBusyBox() : shell;
    assertThat(
            small
                .run(
                    "ln -s /usr/bin/cksum busybox; touch a*/pom.xml; JDK_JAVA_OPTIONS=-Xshare:off"
                        + " ./link 200")
                .digest())
        .as("new dates alone need no Maven")
        .isEqualTo(Shell.DIGEST_200);

    // With class sharing off, no cache is made. This Maven undoes the edit once it has read it.
    String edit =
        """
        export JDK_JAVA_OPTIONS=-Xshare:off
        mkfifo in; ./link verify --file in >verdict & exec 5>in
        source=$(echo a*/src/main/resources/mandelbrot/version.txt); cp "$source" original
        mkdir undoing; cat >undoing/mvn <<END
        #!/bin/sh
        echo edited >"$source"; "$(type -p mvn)" "\\$@" && cp original "$source"
        END
        chmod +x undoing/mvn; echo other >a\\ clone/src/main/resources/other.txt
        PATH=$PWD/undoing:$PATH ./link --version
        for build in a*/target/run/build.*; do "$build/bin/mandelbrot" --version; done | wc -l
        cat a >&5; exec 5>&-; wait $!
        """;
    assertThat(shell.run(edit).out())
        .as("the build in use is kept")
        .isEqualTo("mandelbrot edited\n2\n");

    String afterUndo =
        """
        export JDK_JAVA_OPTIONS=-Xshare:off
        mkdir a\\ clone/target/run/build.mine; echo mine >a\\ clone/target/run/old.jar
        MAVEN_OPTS=-NoSuchFlag ./link --version
        ln -sf "$PWD/original" a*/src/main/resources/mandelbrot/version.txt
        ./link --version
        echo edited >original; MAVEN_OPTS=-NoSuchFlag ./link --version
        """;
    Shell.Result undone = shell.run(afterUndo);
    assertThat(undone.out()).matches("mandelbrot \\d.*\n");
    assertThat(undone.err().lines())
        .as("both the undoing and the edit through a link call for a build")
        .filteredOn(line -> line.contains("the build failed"))
        .hasSize(2);
    assertThat(first).doesNotExist();
    assertThat(jar.resolveSibling("build.mine")).exists();
    assertThat(jar.resolveSibling("old.jar")).hasContent("mine");
  }

  @Test
  @Tag("exhaustive")
  void aCompileErrorComesWithoutMavensAdvice() throws Exception {
    Files.writeString(dir.resolve("a clone/src/main/java/Broken.java"), "class Broken { int x }");
    assertThat(shell.run("./link 200").err().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Building"),
            line -> assertThat(line).endsWith("Broken.java:1:21: ';' expected"),
            line -> assertThat(line).contains("the build failed"));
  }

  @Test
  @Tag("exhaustive")
  void aFailedBuildTalksOnlyOnStandardError() throws Exception {
    Files.writeString(dir.resolve("a clone/pom.xml"), "damaged");
    Shell.Result result = shell.run("./link 200");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("pom.xml", "the build failed");
  }

  @Test
  void saysWhatIsMissing() throws Exception {
    assertThat(shell.run("JAVA_HOME=$PWD ./link 200").err()).contains("not a JDK 17 or newer");
    assertThat(shell.run("PATH=/none \"$BASH\" 'a clone/run.sh' 200").err())
        .contains("apt install maven");
  }
}
