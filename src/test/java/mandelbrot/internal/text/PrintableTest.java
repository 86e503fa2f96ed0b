package mandelbrot.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void controlsBecomeEscapes() {
    assertThat(Printable.of("a\n\r\t\0\033[2J\177\233"))
        .isEqualTo("a\\n\\r\\t\\x00\\x1b[2J\\x7f\\x9b");
  }

  @Test
  void charactersThatReorderOrHideBecomeEscapes() {
    String text = new String(new int[] {0x202e, 0x2066, 0x2028, 0xd800, 0xe0041}, 0, 5);
    assertThat(Printable.of(text)).isEqualTo("\\u202e\\u2066\\u2028\\ud800\\U000e0041");
  }

  @Test
  void ordinaryTextStays() {
    assertThat(Printable.of("C:\\größe 日本 🙂")).isEqualTo("C:\\größe 日本 🙂");
  }

  @Test
  void wrappingBreaksAtSpacesAndKeepsCharactersWhole() {
    assertThat(Printable.wrap("one two three", 7)).containsExactly("one two", "three");
    assertThat(Printable.wrap("🙂🙂🙂", 3)).containsExactly("🙂🙂🙂");
    assertThat(Printable.wrap("a🙂🙂🙂", 2)).containsExactly("a🙂", "🙂🙂");
  }

  @Property(seed = "1", tries = 300)
  void noControlSurvivesAndEscapingTwiceChangesNothing(@ForAll String text) {
    String line = Printable.of(text);
    assertThat(line.chars()).noneMatch(Character::isISOControl);
    assertThat(Printable.of(line)).isEqualTo(line);
  }
}
