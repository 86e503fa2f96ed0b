package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The single-file solutions, taken as any user's file is. */
@EnabledOnOs(OS.LINUX)
class SolutionsIT {
  @TempDir Path dir;

  private Shell withCopyOf(String name) throws IOException {
    Files.copy(Path.of("src/solutions", name, "mandelbrot.java"), dir.resolve("mandelbrot.java"));
    return new Shell(dir, Map.of("TARGET", Path.of("target").toAbsolutePath().toString()));
  }

  @Test
  void vectorsIsRightWithASingleLane() throws Exception {
    String verify =
        "\"$JAVA_HOME/bin/java\" -jar \"$TARGET/mandelbrot.jar\" verify mandelbrot.java";
    assertThat(withCopyOf("vectors").run(verify + " --size 200 --jvm v=-XX:MaxVectorSize=8").out())
        .contains("1 ok, 0 failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unrolled", "arrays", "vectors"})
  void writesTheContractsBytes(String name) throws Exception {
    String verify =
        "\"$JAVA_HOME/bin/java\" -jar \"$TARGET/mandelbrot.jar\" verify mandelbrot.java";
    assertThat(withCopyOf(name).run(verify + " --size 1,13,196,1001").out())
        .contains("4 ok, 0 failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unrolled", "arrays", "vectors"})
  void standsAloneOnAnOldCpuAndFailsWhenItCannotWrite(String name) throws Exception {
    String script =
        """
        "$JAVA_HOME/bin/javac" %1$s mandelbrot.java
        "$JAVA_HOME/bin/java" %1$s -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=0 -XX:-UseFMA \\
          mandelbrot 200 | md5sum
        "$JAVA_HOME/bin/java" %1$s mandelbrot 200 >/dev/full; echo $?
        """;
    String flag = name.equals("vectors") ? "--add-modules=jdk.incubator.vector" : "";
    assertThat(withCopyOf(name).run(script.formatted(flag)).out())
        .isEqualTo(Shell.DIGEST_200 + "  -\n1\n");
  }
}
