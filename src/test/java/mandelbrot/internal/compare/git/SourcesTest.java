package mandelbrot.internal.compare.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which commands a revision can reach, in a repository that tracks m.c, run.sh and Main.java. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "has the paths and the quoting of Unix")
class SourcesTest {
  @TempDir Path dir;

  private Sources sources() throws IOException {
    for (String file : List.of("m.c", "run.sh", "Main.java", "a.out", "my.jar")) {
      Files.createFile(dir.resolve(file));
    }
    Supervisor git =
        (launch, reader) -> {
          String answer =
              launch.command().contains("ls-files") ? "m.c\0run.sh\0Main.java\0" : dir + "\n";
          reader.read(new ByteArrayInputStream(answer.getBytes(UTF_8)));
          return new Outcome(Outcome.Ending.EXITED, 0, "", new Usage(0, null));
        };
    return new Sources(Git.around(dir, git), dir.toRealPath());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./run.sh                  |                          | [run.sh]
          /bin/sh "$PWD/run.sh" {n} |                          | [run.sh]
          sleep $(cat m.c); cat {n} |                          | [m.c]
          ./m 2>/dev/null           | gcc m.c -o m             | [m.c]
          java Main                 | javac Main.java          | [Main.java]
          /opt/java -cp out Main    | javac -d out Main.java   | [Main.java]
          cargo run --release       | cargo build --release    | []
          """)
  void aCommandIsTracedToTheTrackedFilesThatItNames(String command, String build, String files)
      throws IOException {
    assertThat(sources().of(new CommandProgram("mine", command, build))).hasToString(files);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./a.out                |                           | no file that git tracks
          ./a.out m.c            |                           | no file that git tracks
          java -jar my.jar       |                           | no file that git tracks
          /usr/bin/mandelbrot    |                           | no file that git tracks
          python3 ~/m.py         |                           | no file that git tracks
          TREE/run.sh            |                           | the working copy's on both sides
          ./m                    | gcc TREE/m.c -o m         | the working copy's on both sides
          /var/m                 | gcc m.c -o /var/m         | outside the tree
          ../m                   | gcc m.c -o ../m           | outside the tree
          java -cp /var/c Main   | javac -d /var/c Main.java | outside the tree
          mandelbrot {n}         | make install              | outside the tree
          """)
  void oneThatWouldBeTheSameOnBothSidesIsRefused(String command, String build, String why) {
    UnaryOperator<String> inTree =
        text -> text == null ? null : text.replace("TREE", dir.toString());
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(
            () ->
                sources()
                    .of(new CommandProgram("mine", inTree.apply(command), inTree.apply(build))))
        .withMessageContaining(why);
  }
}
