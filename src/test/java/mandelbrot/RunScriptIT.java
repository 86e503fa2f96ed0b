package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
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
    shell.run("touch -d tomorrow 'a clone/pom.xml'");
    shell.run("ln -s 'a clone/run.sh' link");
  }

  @Test
  void buildsOnceForTwoFirstRunsAndAgainOnlyAfterAChange() throws Exception {
    Shell.Result both = shell.run("./link 200 >a & 'a clone/run.sh' 200 >b; wait; md5sum a b");
    assertThat(both.out()).isEqualTo(Shell.DIGEST_200 + "  a\n" + Shell.DIGEST_200 + "  b\n");
    assertThat(both.err()).isEmpty();

    Path jar = dir.resolve("a clone/target/run/mandelbrot.jar");
    FileTime built = Files.getLastModifiedTime(jar);
    assertThat(shell.run("cd / && \"$OLDPWD/link\" vector 200").digest())
        .isEqualTo(Shell.DIGEST_200);
    assertThat(Files.getLastModifiedTime(jar)).isEqualTo(built);

    Files.writeString(dir.resolve("a clone/src/main/resources/mandelbrot/version.txt"), "edited");
    assertThat(shell.run("./link --version").out()).isEqualTo("mandelbrot edited\n");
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
