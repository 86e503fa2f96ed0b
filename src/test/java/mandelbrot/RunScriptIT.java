package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** run.sh in a copy of the sources, as a new user meets it. */
@EnabledOnOs(OS.LINUX)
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

  /** One test, since every build takes seconds. */
  @Test
  void buildsOnceForTwoFirstRunsAndAgainOnlyAfterAChange() throws Exception {
    Shell.Result both = shell.run("./link 200 >a & 'a clone/run.sh' 200 >b; wait; md5sum a b");
    assertThat(both.out()).isEqualTo(Shell.DIGEST_200 + "  a\n" + Shell.DIGEST_200 + "  b\n");
    assertThat(both.err()).isEmpty();

    Path jar = dir.resolve("a clone/target/run/mandelbrot.jar");
    Path first = jar.toRealPath();
    assertThat(shell.run("cd / && \"$OLDPWD/link\" vector 200").digest())
        .isEqualTo(Shell.DIGEST_200);
    assertThat(jar.toRealPath()).isEqualTo(first);

    // Without Maven, and with class sharing off so that no cache is made.
    shell.run("touch -r 'a clone/run.sh' 'a clone/src/main/java/mandelbrot/Mandelbrot.java'");
    Shell small = Shell.hasBusyBox() ? shell.withOnlyBusyBox() : shell;
    Map<String, Long> fromMaven = checksums(jar);
    String edit =
        """
        export JDK_JAVA_OPTIONS=-Xshare:off PATH=$PWD/failing:$PATH
        mkdir failing; echo 'exit 1' >failing/mvn; chmod +x failing/mvn
        mkfifo in; ./link verify --file in >verdict & exec 5>in
        sed -i 's/the size is missing/no size/' a*/src/main/java/mandelbrot/*/cli/RenderCommand.java
        ./link vector
        for build in a*/target/run/build.*; do "$build/bin/mandelbrot" vector 2>&1; done
        cat a >&5; exec 5>&-; wait $!
        """;
    Shell.Result edited = small.run(edit);
    assertThat(edited.status()).isZero();
    assertThat(edited.err()).contains("no size");
    assertThat(edited.out()).as("the build in use is kept").contains("no size", "size is missing");
    assertThat(checksums(jar).entrySet())
        .filteredOn(entry -> !entry.getValue().equals(fromMaven.get(entry.getKey())))
        .extracting(Map.Entry::getKey)
        .containsExactly("mandelbrot/internal/cli/RenderCommand.class");
    assertThat(checksums(jar)).hasSameSizeAs(fromMaven);

    String constant =
        """
        export JDK_JAVA_OPTIONS=-Xshare:off PATH=$PWD/failing:$PATH
        sed -i 's/USAGE = 2/USAGE = 9/' a*/src/main/java/mandelbrot/*/cli/ExitCode.java; ./link vector
        """;
    assertThat(shell.run(constant).status()).as("a constant reaches its users").isEqualTo(9);

    Files.writeString(dir.resolve("a clone/src/main/resources/mandelbrot/version.txt"), "edited");
    assertThat(shell.run("JDK_JAVA_OPTIONS=-Xshare:off ./link --version").out())
        .isEqualTo("mandelbrot edited\n");
    assertThat(first).doesNotExist();
  }

  private static Map<String, Long> checksums(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc));
    }
  }

  @Test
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
