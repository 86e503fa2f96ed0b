package mandelbrot.internal.verify.diagnose;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import mandelbrot.internal.verify.diagnose.pixels.MistakeFinder.Explanation;
import mandelbrot.internal.verify.diagnose.pixels.PixelFindings;

/**
 * Why an output is not the contract's. It has no findings only if every byte is right.
 *
 * @param pixels empty if they were not compared, or may be out of place and so show nothing
 * @param diff empty if the pixels were not compared
 */
public record Diagnosis(
    List<Finding> inBytes, Optional<PixelFindings> pixels, Optional<DiffPicture> diff) {
  public static final Diagnosis NONE = new Diagnosis(List.of(), Optional.empty(), Optional.empty());

  /** The reference draws the right raster at the output's size. */
  public static Diagnosis of(CapturedOutput output, Renderer reference) {
    return new Examination(output, reference).conclude();
  }

  /** For what a program wrote before it ended badly. */
  public static Diagnosis unexamined(CapturedOutput output) {
    String written =
        "It wrote %s; the picture has %s."
            .formatted(Phrases.count(output.length(), "byte"), Pbm.fileBytes(output.size()));
    return new Diagnosis(List.of(Fault.NOT_EXAMINED.found(written)), NONE.pixels, NONE.diff);
  }

  /**
   * Given all diagnoses of one program and the sizes at which it was right, returns a function that
   * takes from a diagnosis the causes that those refute.
   */
  public static UnaryOperator<Diagnosis> reconciler(List<Diagnosis> all, List<Integer> rightSizes) {
    List<PixelFindings> compared = all.stream().flatMap(d -> d.pixels.stream()).toList();
    Set<Explanation> standing = PixelFindings.unrefuted(compared, rightSizes);
    return d -> new Diagnosis(d.inBytes, d.pixels.map(found -> found.keeping(standing)), d.diff);
  }

  public List<Finding> findings() {
    return Stream.concat(inBytes.stream(), pixels.stream().flatMap(PixelFindings::findings))
        .toList();
  }

  /** Equal for outputs that are known to be wrong alike. */
  public List<Finding> faults() {
    return findings().stream().map(Finding::essence).toList();
  }

  /** Each finding's explanation, followed by its details. */
  public List<String> sentences() {
    return findings().stream()
        .flatMap(found -> Stream.concat(Stream.of(found.explanation()), found.details().stream()))
        .toList();
  }
}
