package mandelbrot.internal.compare.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.util.List;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.UsageException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandProgramTest {
  private static List<String> words(String spec) {
    return ExecSyntax.parse(spec).launch(13, 2, Duration.ofSeconds(1)).command();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"c", "C++ #1", "it's \"fast\", too", "a|b", "<b>", "=1+1", "C/C++", "go - new"})
  void aNameMayHoldAlmostAnything(String name) {
    CommandProgram program = ExecSyntax.parse(name + "=./prog --size={n}");
    assertThat(program).isEqualTo(new CommandProgram(name, "./prog --size={n}", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prog",
        "./prog --size={n}",
        "java -Dx=y Foo",
        "sh -c 'a=b; echo $a'",
        "/opt/prog mode=fast",
        "python3 m.py size={n}",
        "prog {n} mode=fast",
        "env A=b prog"
      })
  void aCommandWithoutANameIsItsOwnName(String command) {
    assertThat(ExecSyntax.parse(command)).isEqualTo(new CommandProgram(command, command, null));
  }

  @Test
  void theSizeReplacesEveryPlaceholderOrIsAppended() {
    assertThat(words("p -w{n} '{n}'")).containsExactly("p", "-w13", "13");
    assertThat(words("p -q")).containsExactly("p", "-q", "13");
    assertThat(words("p -q\n")).containsExactly("p", "-q", "13");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects the quoting of sh")
  void quotesAndBackslashesWorkAsInAShell() {
    assertThat(words("p 'a | $b' \"c \\\" \\$ \\d\" e\\ f '' g'h'\"i\" \\\n j#~ {n}"))
        .containsExactly("p", "a | $b", "c \" $ \\d", "e f", "", "ghi", "j#~", "13");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a | b", "a 2>x", "a; b", "a $X", "a \"$X\"", "~/a", "a *.c", "X=1 a", "a `b`"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects the syntax of sh")
  void shellSyntaxGoesThroughAShell(String command) {
    assertThat(words("name=" + command)).containsExactly("/bin/sh", "-c", command + " 13");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  ", "name=", "name= ", "name=''", "name=\n", "=./prog"})
  void anEmptyCommandOrNameIsRefused(String spec) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> ExecSyntax.parse(spec))
        .withMessageContaining("is empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"p 'a", "p \"a", "p \"a\\\"", "p | q 'a"})
  void anUnclosedQuoteIsRefused(String spec) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> ExecSyntax.parse(spec))
        .withMessageContainingAll("unclosed", spec);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cat # mine", "cat # {n}", "a | b #", "# {n}\ncat"})
  void aSizeThatWouldLandInACommentIsRefused(String command) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> ExecSyntax.parse(command))
        .withMessageContaining("put {n} before the #");
    assertThat(words("x=echo {n}; " + command)).last().asString().startsWith("echo 13");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GCC=./a.out {n}", "SH=sh a.sh", "CD=cd a && ./b", "mine=pyhton a.py"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh on the PATH")
  void anOrdinaryNameIsNotTakenForAVariable(String spec) {
    assertThat(ExecSyntax.looksLikeAssignment(ExecSyntax.parse(spec))).isFalse();
  }

  @Property(seed = "1", tries = 300)
  void joinedWordsSplitIntoThemselves(
      @ForAll @Size(max = 3)
          List<@StringLength(max = 5) @Chars({'a', ' ', '\'', '"', '\\', '\n', '#', '$'}) String>
              words) {
    assertThat(ShellWords.of(ShellWords.join(words))).isEqualTo(words);
  }

  @Property(seed = "1", tries = 2000)
  void anyTextGivesACommandOrAClearRefusal(
      @ForAll
          @StringLength(max = 10)
          @Chars({'a', ' ', '=', '\'', '"', '\\', '\n', '#', '$', '-', '/'})
          String spec) {
    CommandProgram program;
    try {
      program = ExecSyntax.parse(spec);
    } catch (UsageException e) {
      assertThat(e).hasMessageMatching("the (command|name) .*");
      return;
    }
    assertThat(program.name()).isNotBlank();
    assertThat(program.launch(13, 2, Duration.ZERO).command()).last().asString().endsWith("13");
  }
}
