package mandelbrot.internal.verify;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.render.RenderException;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.diagnose.Diagnosis;
import mandelbrot.internal.verify.diagnose.wording.Advice;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;
import mandelbrot.internal.verify.reference.ReferencePicture;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Checks the output of a variant, a program or a file. The digest alone gives the verdict; a {@link
 * Diagnosis} follows only for an output that failed.
 */
public final class Verifier {
  private final Digests digests;
  private final ReferencePicture reference;
  private final Path spoolDirectory;
  private final Map<Integer, String> computed = new HashMap<>();

  /** The pictures that it renders for comparison use only those sources of speed. */
  public Verifier(Digests digests, Set<Source> sources) {
    this(digests, ReferencePicture.using(sources), Path.of(System.getProperty("java.io.tmpdir")));
  }

  Verifier(Digests digests, ReferencePicture reference, Path spoolDirectory) {
    this.digests = digests;
    this.reference = reference;
    this.spoolDirectory = spoolDirectory;
  }

  /** Checks the bytes that a user of the variant would get. */
  public Check variant(Variant variant, int size, Settings settings) throws UnavailableException {
    CapturedOutput output = new CapturedOutput(OptionalInt.of(size), spoolDirectory);
    try (output) {
      try {
        variant.write(size, settings, output);
      } catch (IOException e) {
        if (!output.refused()) {
          throw e;
        }
      }
      return judge(
          output, reference.independentOf(variant), new Advice(Advice.Language.JAVA, false));
    } catch (IOException | RuntimeException e) {
      String cause = e instanceof RenderException ? String.valueOf(e.getMessage()) : e.toString();
      String sentence = "The render stopped: " + Printable.of(cause);
      return withoutDiagnosis(output, Check.FAILED, List.of(sentence));
    }
  }

  /** Runs a program once and checks its standard output. It must also exit with 0. */
  public Check program(Supervisor supervisor, Launch launch, int size) throws IOException {
    try (CapturedOutput output = new CapturedOutput(OptionalInt.of(size), spoolDirectory)) {
      Outcome outcome = supervisor.run(launch, output::read);
      if (outcome.succeeded() || output.refused()) {
        Check check =
            judge(output, reference, Advice.forProgram(launch.command(), outcome.stderrTail()));
        List<String> stderr = outcome.stderrLines();
        return check.passed() || stderr.isEmpty()
            ? check
            : check.startingWith(new Finding(Check.STDERR, stderr));
      }
      List<String> sentences = new ArrayList<>(outcome.explain(launch));
      if (output.length() > 0) {
        String written = Phrases.count(output.length(), "byte");
        sentences.add("It wrote " + written + "; the picture has " + Pbm.fileBytes(size) + ".");
      }
      return withoutDiagnosis(output, outcome.summary(), sentences);
    }
  }

  /** Checks a stream, which stays open, at the size given or else at the size in its header. */
  public Check file(InputStream in, OptionalInt size) throws IOException {
    try (CapturedOutput output = new CapturedOutput(size, spoolDirectory)) {
      output.read(in);
      return judge(output, reference, Advice.GENERAL);
    }
  }

  /** The stored digest, or else that of the plain loop, which runs once for each size. */
  public String expectedDigest(int size) throws IOException {
    String digest = digests.find(size).orElse(computed.get(size));
    if (digest == null) {
      try (Renderer renderer = reference.plain().open(size)) {
        digest = digestOf(renderer, size);
      }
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

  private Check judge(CapturedOutput output, ReferencePicture against, Advice advice)
      throws IOException {
    int size = output.size();
    // The plain loop can take hours, so it runs only for an output that might pass.
    boolean comparable = digests.sizes().contains(size) || output.hasRightShape();
    if (comparable && !output.refused() && output.digest().equals(expectedDigest(size))) {
      return withoutDiagnosis(output, Check.OK, List.of());
    }
    Diagnosis diagnosis = Diagnosis.of(output, against, advice);
    if (diagnosis.findings().isEmpty() && !isUsersDigest(size)) {
      // The output may come from the very variant that it was compared with.
      diagnosis = Diagnosis.of(output, against.plain(), advice);
    }
    List<Finding> findings = diagnosis.findings();
    if (findings.isEmpty()) {
      findings = List.of(new Finding(blameDigest(output)));
    }
    return new Check(
        size, Check.WRONG_OUTPUT, output.digest(), source(size), findings, diagnosis.diff());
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
    return "The output follows the contract, but "
        + digests.name()
        + (headerless ? " has the digest of the raster without its header" : " is wrong")
        + ": for N="
        + size
        + " it lists "
        + expected
        + ", and the whole file's is "
        + output.digest()
        + ".";
  }

  private boolean isUsersDigest(int size) {
    return !digests.isBundled() && digests.sizes().contains(size);
  }

  private Check withoutDiagnosis(CapturedOutput output, String status, List<String> sentences) {
    int size = output.size();
    List<Finding> findings = sentences.stream().map(Finding::new).toList();
    return new Check(size, status, output.digest(), source(size), findings, null);
  }

  private String source(int size) {
    if (size == 0) {
      return "the PBM format";
    }
    if (digests.sizes().contains(size)) {
      return digests.name();
    }
    String why = digests.isBundled() ? "no stored digest" : "this size is not in " + digests.name();
    return "the plain reference loop (" + why + ")";
  }
}
