package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The single-file solutions, taken as any user's file is. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class SolutionsIT {
  @TempDir Path dir;

  private String run(String script) throws Exception {
    return new Shell(dir, Map.of()).run("cp -R \"$TARGET\"/../src/solutions/* .; " + script).out();
  }

  @Test
  @Tag("exhaustive")
  void vectorsIsRightWithASingleLane() throws Exception {
    assertThat(run(Shell.JAR + " verify vectors --size 200 --jvm v=-XX:MaxVectorSize=8"))
        .contains("1 ok, 0 failed");
  }

  @Test
  void eachWritesTheContractsBytes() throws Exception {
    boolean exhaustive = Boolean.getBoolean("exhaustive");
    assertThat(
            run(
                Shell.JAR
                    + " verify */mandelbrot.java --size "
                    + (exhaustive ? "1,13,196,1001" : "13,196")))
        .contains((exhaustive ? 12 : 6) + " ok, 0 failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unrolled", "arrays", "vectors"})
  @Tag("exhaustive")
  void standsAloneOnAnOldCpuAndFailsWhenItCannotWrite(String name) throws Exception {
    String script =
        """
        cd %2$s; "$JAVA_HOME/bin/javac" %1$s mandelbrot.java
        "$JAVA_HOME/bin/java" %1$s -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=0 -XX:-UseFMA \\
          mandelbrot 200 | md5sum
        "$JAVA_HOME/bin/java" %1$s mandelbrot 200 >/dev/full; echo $?
        """;
    String flag = name.equals("vectors") ? "--add-modules=jdk.incubator.vector" : "";
    assertThat(run(script.formatted(flag, name))).isEqualTo(Shell.DIGEST_200 + "  -\n1\n");
  }
}
