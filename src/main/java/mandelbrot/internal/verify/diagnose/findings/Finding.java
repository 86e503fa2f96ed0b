package mandelbrot.internal.verify.diagnose.findings;

import static org.apache.commons.lang3.StringUtils.uncapitalize;

import java.util.List;

/**
 * One thing that is wrong with an output.
 *
 * @param values what goes into the gaps of its kind's wording
 * @param details sentences on how it shows in this output, the most important first
 */
public record Finding(Kind kind, List<String> values, Claim claim, List<String> details) {
  /** A {@link Fault} or a {@link Mistake}. */
  public interface Kind {
    /** What is wrong and what to do, as a format that holds at every size. */
    String wording();

    /** Whether two outputs that show it are wrong in the same way, whatever their details. */
    default boolean namesACause() {
      return true;
    }

    default Finding with(String... values) {
      return new Finding(this, List.of(values), Claim.FACT, List.of());
    }

    default Finding found(String... details) {
      return with().detailed(details);
    }
  }

  /** How much the output proves. */
  public enum Claim {
    FACT,
    POSSIBLE,
    ALTERNATIVE
  }

  public Finding detailed(String... sentences) {
    return new Finding(kind, values, claim, List.of(sentences));
  }

  /** What another output must show to be wrong in the same way. */
  public Finding essence() {
    return kind.namesACause() ? new Finding(kind, values, claim, List.of()) : this;
  }

  public Finding as(Claim other) {
    return new Finding(kind, values, other, details);
  }

  public String explanation() {
    String sentence = kind.wording().formatted(values.toArray());
    return switch (claim) {
      case FACT -> sentence;
      case POSSIBLE -> "It may be that " + uncapitalize(sentence);
      case ALTERNATIVE -> "Or it may be that " + uncapitalize(sentence);
    };
  }
}
