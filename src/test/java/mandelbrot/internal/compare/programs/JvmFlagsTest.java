package mandelbrot.internal.compare.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmFlagsTest {
  @ParameterizedTest
  @CsvSource({
    "-Xlog:gc, -Xlog:gc:stderr",
    "-Xlog:gc*:stdout:time, -Xlog:gc*:stderr:time",
    "-Xlog:gc::time, -Xlog:gc:stderr:time",
    "-verbose:gc, -Xlog:gc:stderr",
    "-Xlog:gc:file=gc.log, -Xlog:gc:file=gc.log",
    "-Xlog:disable, -Xlog:disable",
    "-Xmx1g, -Xmx1g"
  })
  void aLogIsKeptOutOfThePicture(String given, String used) {
    assertThat(JvmFlags.parse("a=" + given).loggingToStderr()).endsWith(used);
  }

  @Test
  void theCompilerGetsWhatItNeedsAndNoMore() {
    JvmFlags flags =
        JvmFlags.parse(
            "a=-Xmx1g --add-exports m/p=ALL-UNNAMED --enable-preview --add-opens m/q=ALL-UNNAMED"
                + " -cp lib.jar -p mods");
    assertThat(flags.forCompiler())
        .containsExactly("--add-exports=m/p=ALL-UNNAMED", "--enable-preview", "--module-path=mods");
    assertThat(flags.classPathAfter("own")).isEqualTo("own" + File.pathSeparator + "lib.jar");
  }
}
