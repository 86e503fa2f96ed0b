package mandelbrot.internal.compare.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mandelbrot.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash")
class JdkTest {
  private static List<String> launchers(String words) throws Exception {
    String script = "set -f; HOME='~'; source src/main/sh/mandelbrot; printf '%s\\n' " + words;
    return ChildJvm.output(List.of("bash", "-c", script)).lines().toList();
  }

  @Test
  void theLauncherLooksInTheSamePlaces() throws Exception {
    assertThat(launchers("\"${java_places[@]%/*}\"")).isEqualTo(Jdk.PLACES);
    assertThat(launchers("'' \"${java_insides[@]}\"")).isEqualTo(Jdk.INSIDES);
  }
}
