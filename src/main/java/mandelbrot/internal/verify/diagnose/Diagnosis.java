package mandelbrot.internal.verify.diagnose;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.Phrases;
import mandelbrot.internal.verify.diagnose.MistakeFinder.Explanation;
import org.jspecify.annotations.Nullable;

/** Why an output is not the contract's. It has no findings only if every byte is right. */
public final class Diagnosis {
  public static final Diagnosis NONE = new Diagnosis(List.of(), null);

  /** Writes the right raster, which a wrong output is compared with. */
  public interface Reference {
    void render(int size, Sink raster) throws IOException;
  }

  private final List<Finding> inBytes;

  /** Null if the pixels were not compared. */
  private final @Nullable PixelFindings pixels;

  Diagnosis(List<Finding> inBytes, @Nullable PixelFindings pixels) {
    this.inBytes = List.copyOf(inBytes);
    this.pixels = pixels;
  }

  public static Diagnosis of(CapturedOutput output, Reference reference) {
    return new Examination(output, reference).conclude();
  }

  /** For what a program wrote before it ended badly. */
  public static Diagnosis unexamined(CapturedOutput output) {
    String written =
        "It wrote %s; the picture has %s."
            .formatted(Phrases.count(output.length(), "byte"), Pbm.fileBytes(output.size()));
    return new Diagnosis(List.of(Fault.NOT_EXAMINED.found(written)), null);
  }

  /**
   * Given all diagnoses of one program and the sizes at which it was right, returns a function that
   * takes from a diagnosis the causes that those refute.
   */
  public static UnaryOperator<Diagnosis> reconciler(List<Diagnosis> all, List<Integer> rightSizes) {
    List<PixelFindings> compared = all.stream().flatMap(d -> Stream.ofNullable(d.pixels)).toList();
    Set<Explanation> standing = PixelFindings.unrefuted(compared, rightSizes);
    return d -> d.pixels == null ? d : new Diagnosis(d.inBytes, d.pixels.keeping(standing));
  }

  public List<Finding> findings() {
    return pixels == null ? inBytes : Stream.concat(inBytes.stream(), pixels.findings()).toList();
  }

  /** The findings without their details, which are equal for outputs that are wrong alike. */
  public List<Finding> faults() {
    return findings().stream().map(Finding::detailed).toList();
  }

  /** Each finding's explanation, followed by its details. */
  public List<String> sentences() {
    return findings().stream()
        .flatMap(found -> Stream.concat(Stream.of(found.explanation()), found.details().stream()))
        .toList();
  }

  /** Empty if the pixels were not compared. */
  public Optional<DiffPicture> diff() {
    return Optional.ofNullable(pixels).map(PixelFindings::diff);
  }
}
