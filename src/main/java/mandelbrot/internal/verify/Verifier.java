package mandelbrot.internal.verify;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check.Verdict;
import mandelbrot.internal.verify.diagnose.Diagnosis;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput.Hashing;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Checks the output of a variant, a program or a file. The digest alone gives the verdict; a {@link
 * Diagnosis} follows only for an output that failed.
 */
public final class Verifier {
  /**
   * One run of a program.
   *
   * @param whyHashed why the time had to include hashing the output, if it did
   */
  public record Run(Check check, Usage usage, Optional<String> whyHashed) {}

  private final Digests digests;
  private final ReferencePicture reference;
  private final Path spoolDirectory;
  private final Map<Integer, String> computed = new HashMap<>();

  /** The pictures that it renders for comparison use only those techniques. */
  public Verifier(Digests digests, Set<Source> sources) {
    this(digests, ReferencePicture.using(sources), Path.of(System.getProperty("java.io.tmpdir")));
  }

  Verifier(Digests digests, ReferencePicture reference, Path spoolDirectory) {
    this.digests = digests;
    this.reference = reference;
    this.spoolDirectory = spoolDirectory;
  }

  /** Checks the bytes that a user of the variant would get. */
  public Check variant(Variant variant, int size, Settings settings)
      throws UnavailableException, IOException {
    try (CapturedOutput output = new CapturedOutput(size, Hashing.ON_ARRIVAL, spoolDirectory)) {
      try {
        variant.write(size, settings, output);
      } catch (IOException | RuntimeException e) {
        if (!output.refused()) {
          String cause = e instanceof RenderException ? e.getMessage() : e.toString();
          List<String> why = List.of(Printable.of("The render stopped: " + cause));
          return check(output, Verdict.FAILED, "failed", why, Diagnosis.NONE);
        }
      }
      return judge(output, reference.independentOf(variant), List.of());
    }
  }

  /**
   * Runs a program once and checks its standard output. It must also exit with 0. While the clock
   * runs, the output is only copied; it is hashed and diagnosed afterwards.
   */
  public Run program(Supervisor supervisor, Launch launch, int size) throws IOException {
    try (CapturedOutput output = new CapturedOutput(size, Hashing.AFTERWARDS, spoolDirectory)) {
      Outcome outcome = supervisor.run(launch, output::read);
      Check check;
      if (outcome.succeeded() || output.refused()) {
        check = judge(output, reference, remarksOn(outcome));
      } else {
        Verdict verdict = outcome.ending() == Ending.TIMED_OUT ? Verdict.TIMED_OUT : Verdict.FAILED;
        Diagnosis written = output.length() == 0 ? Diagnosis.NONE : Diagnosis.unexamined(output);
        check = check(output, verdict, outcome.summary(), outcome.explain(launch), written);
      }
      return new Run(check, outcome.usage(), output.whyNoCopy());
    }
  }

  private static List<String> remarksOn(Outcome outcome) {
    List<String> remarks = new ArrayList<>();
    if (outcome.ending() == Ending.STOPPED_BY_READER) {
      remarks.add("The program was stopped, since it kept writing after its output was wrong.");
    }
    if (!outcome.stderrLines().isEmpty()) {
      remarks.add("The program also wrote to standard error:");
      remarks.addAll(outcome.stderrLines());
    }
    return remarks;
  }

  /** Checks a stream, which stays open, at one of those sizes; if there are none, at any. */
  public Check file(InputStream in, List<Integer> sizes) throws IOException {
    BufferedInputStream buffered = new BufferedInputStream(in);
    buffered.mark(CapturedOutput.HEAD_BYTES + 1);
    int claimed = CapturedOutput.sizeIn(buffered.readNBytes(CapturedOutput.HEAD_BYTES));
    buffered.reset();
    int size = sizes.isEmpty() || sizes.contains(claimed) ? claimed : sizes.get(0);
    try (CapturedOutput output = new CapturedOutput(size, Hashing.ON_ARRIVAL, spoolDirectory)) {
      output.read(buffered);
      return judge(output, reference, List.of());
    }
  }

  /** The stored digest, or else that of the plain loop, which runs once for each size. */
  public String expectedDigest(int size) throws IOException {
    String digest = digests.find(size).orElse(computed.get(size));
    if (digest == null) {
      digest = digestOf(reference.plain().at(size), size);
      computed.put(size, digest);
    }
    return digest;
  }

  /** The MD5 of the whole file from a renderer that was opened for that size. */
  public static String digestOf(Renderer renderer, int size) throws IOException {
    MessageDigest md5 = DigestUtils.getMd5Digest();
    renderer.renderPbm(size, md5::update);
    return Hex.encodeHexString(md5.digest());
  }

  private Check judge(CapturedOutput output, ReferencePicture against, List<String> ofRun)
      throws IOException {
    int size = output.size();
    // The plain loop can take hours, so it runs only for an output that might pass.
    boolean comparable = digests.sizes().contains(size) || output.hasRightShape();
    if (comparable && !output.refused() && output.digest().equals(expectedDigest(size))) {
      return check(output, Verdict.RIGHT, "ok", List.of(), Diagnosis.NONE);
    }
    Diagnosis diagnosis = Diagnosis.of(output, against.at(size));
    if (diagnosis.findings().isEmpty() && !isUsersDigest(size)) {
      // The output may come from the very variant that it was compared with.
      diagnosis = Diagnosis.of(output, against.plain().at(size));
    }
    List<String> remarks = new ArrayList<>(ofRun);
    if (diagnosis.findings().isEmpty()) {
      remarks.add(blameDigest(output));
    }
    return check(output, Verdict.WRONG_OUTPUT, Check.WRONG_OUTPUT, remarks, diagnosis);
  }

  /** For an output that is the reference's, byte for byte, and yet has the wrong digest. */
  private String blameDigest(CapturedOutput output) throws IOException {
    int size = output.size();
    String expected = expectedDigest(size);
    if (!isUsersDigest(size)) {
      return "The output equals this suite's own render, yet its digest should be "
          + expected
          + ". The suite, the JVM or the machine is at fault.";
    }
    boolean headerless =
        expected.equals(DigestUtils.md5Hex(output.replay(Pbm.header(size).length)));
    String fault = headerless ? "has the digest of the raster without its header" : "is wrong";
    return "The output follows the contract, but %s %s: ".formatted(digests.name, fault)
        + "for N=%s it lists %s, and the whole file's is %s."
            .formatted(size, expected, output.digest());
  }

  private boolean isUsersDigest(int size) {
    return !digests.bundled && digests.sizes().contains(size);
  }

  private Check check(
      CapturedOutput output, Verdict verdict, String status, List<String> remarks, Diagnosis found)
      throws IOException {
    int size = output.size();
    return new Check(size, verdict, status, output.digest(), source(size), remarks, found);
  }

  private String source(int size) {
    if (size == 0) {
      return "the PBM format";
    }
    if (digests.sizes().contains(size)) {
      return digests.name;
    }
    String why = digests.bundled ? "no stored digest" : "this size is not in " + digests.name;
    return "the plain reference loop (" + why + ")";
  }
}
