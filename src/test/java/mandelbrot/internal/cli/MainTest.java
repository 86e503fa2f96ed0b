package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import mandelbrot.Contract;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The commands, in this JVM. */
class MainTest {
  /** Right, but for one pixel. */
  private static final Variant WRONG =
      new Variant() {
        @Override
        public String label() {
          return "wrong";
        }

        @Override
        public Set<Source> needs() {
          return Set.of();
        }

        @Override
        public Renderer open(int size, Settings settings) {
          byte[] file = Contract.reference(size);
          int start = Pbm.header(size).length;
          file[start] ^= (byte) 0x80;
          return raster -> raster.write(ByteBuffer.wrap(file, start, file.length - start));
        }
      };

  @TempDir Path dir;
  private final List<Variant> variants = new ArrayList<>(List.of(Registry.values()));
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private boolean tty;

  private Terminal terminal() {
    InputStream in = new ByteArrayInputStream(Contract.reference(13));
    return new Terminal(in, new StreamSink(out), new PrintStream(err, true, UTF_8), any -> tty);
  }

  private int run(String line) {
    String[] args = line.isEmpty() ? new String[0] : line.replace("DIR", dir.toString()).split(" ");
    return Main.run(args, terminal(), new Variants(variants));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | from 1 to 1000000",
        "-5 | not '-5'",
        "abc | expected a size",
        "1.5 | not '1.5'",
        "1000001 | from 1 to 1000000",
        "99999999999999999999 | from 1 to 1000000",
        "'' | expected [VARIANT] N",
        "vector | size is missing",
        "8 --threads 0 | --threads must be",
        "8 --threads | Missing required parameter",
        "8 --bogus | Unknown option",
        "vectro 8 | Did you mean 'vector'?",
        "unrolled 8 | Did you mean 'unrolled-doubles'?",
        "verfy | Did you mean 'verify'?",
        "help | Did you mean '--help'?",
        "8 list | must come first",
        "8 --sources=cuda | threads, simd, machine-code, shortcuts, cuda, all",
        "8 --sources=-gpu | threads, simd, machine-code, shortcuts, cuda, all",
        "8 --gpu-memory 1X | such as 512K",
        "8 -o DIR/new/ | is a directory's",
        "8 --plan DIR/none | does not exist",
        "verify --size 8,0 | not '0'",
        "verify --size , | --size",
        "verify --file DIR/none | no such file",
        "verify --timeout 0 | more than 0",
        "compare --runs 0 | --runs must be",
        "compare --export DIR/no/a.json | no such file or directory",
        "compare --export DIR/a.xls | .json",
        "compare --jdk DIR | is not a JDK",
        "compare --fail-if-slower 5 | needs a --baseline",
        "compare --baseline pom.xml | pom.xml",
        "compare --jmh --exec true | --jmh",
        "compare --exec a=true --exec a=false | two entries",
        "tune --plan pom.xml | --fresh"
      })
  void badUsageGetsOneMessageAndExitCode2(String line, String message) {
    assertThat(run(line)).isEqualTo(2);
    assertThat(out.size()).isZero();
    assertThat(err.toString(UTF_8)).hasLineCount(1).startsWith("error: ").contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "list ", "verify ", "compare ", "report ", "tune ", "doctor "})
  void everyCommandHasHelpWithExamples(String command) {
    assertThat(run(command + "--help")).isZero();
    assertThat(out.toString(UTF_8)).contains("Examples:", "  mandelbrot " + command);
  }

  @Test
  void theQuickParserKnowsEveryCommandAndOptionThatPicocliDoes() {
    CommandLine tree =
        Commands.tree(new RenderCommand(terminal(), new Variants(variants)), any -> true);
    assertThat(RenderCommand.SIBLINGS).hasSameElementsAs(tree.getSubcommands().keySet());
    List<String> args = new ArrayList<>(List.of("vector", "8", "--verbose"));
    tree.getCommandSpec().options().stream()
        .filter(option -> option.arity().min() == 1)
        .flatMap(option -> Stream.of(option.names()))
        .forEach(name -> args.addAll(List.of(name, "value of " + name)));
    tree.parseArgs(args.toArray(String[]::new));
    RenderCommand quick = new RenderCommand(terminal(), new Variants(variants));
    assertThat(QuickParser.parse(args.toArray(String[]::new), quick)).isTrue();
    assertThat(quick)
        .usingRecursiveComparison()
        .ignoringFields("terminal", "variants")
        .isEqualTo(tree.getCommand());
  }

  @Test
  void aPngShowsTheSamePixels() throws IOException {
    assertThat(run("certified 1001 -o DIR/out.PNG")).isZero();
    BufferedImage image = ImageIO.read(dir.resolve("out.PNG").toFile());
    assertThat(IntStream.range(0, 1001 * 1001))
        .allMatch(
            k ->
                (image.getRGB(k % 1001, k / 1001) == 0xff000000)
                    == Contract.isBlack(
                        2.0 * (k % 1001) / 1001 - 1.5, 2.0 * (k / 1001) / 1001 - 1));
  }

  @Test
  void aTerminalGetsTextInsteadOfBinary() {
    tty = true;
    assertThat(run("single-threaded 1000000")).isZero();
    assertThat(out.toString(UTF_8)).contains("####", "-o out.png").matches("[ -~\\r\\n]+");
  }

  @Test
  void aNamedVariantThatCannotRunFailsWithExitCode3() {
    assertThat(run("vector 8 --sources=-simd")).isEqualTo(3);
    assertThat(run("cuda 8 --device 999")).isEqualTo(3);
    assertThat(run("compare vector --sources=-simd")).isEqualTo(3);
    assertThat(out.size()).isZero();
    assertThat(run("verify vector certified --size 8 --sources=-simd")).isEqualTo(3);
    assertThat(err.toString(UTF_8)).contains("Add +simd");
  }

  @Test
  void sourcesAreEditedLeftToRightInAnyCase() {
    assertThat(run("list --sources=-ALL,+Threads")).isZero();
    assertThat(
            out.toString(UTF_8)
                .lines()
                .filter(line -> line.contains(" yes "))
                .map(l -> l.split(" ")[0]))
        .contains("single-threaded", "thread-per-row")
        .containsExactlyElementsOf(
            variants.stream()
                .filter(variant -> Set.of(Source.THREADS).containsAll(variant.needs()))
                .map(Variant::label)
                .toList());
  }

  @Test
  void verifyPassesRightVariantsAndListsTheSkipped() {
    assertThat(run("verify --size 13,14 --sources=-cuda")).isZero();
    assertThat(out.toString(UTF_8))
        .contains("reference loop", "skipped cuda")
        .containsPattern("\nPASSED.*\\R$");
  }

  @Test
  void verifyAndDoctorFailAWrongVariant() {
    assertThat(run("doctor")).isZero();
    variants.add(WRONG);
    assertThat(run("doctor")).isEqualTo(1);
    assertThat(run("verify --size 13 --diff DIR/diff.png")).isEqualTo(1);
    assertThat(out.toString(UTF_8)).containsPattern("\nFAILED: .* 1 failed.*\\R$");
    assertThat(dir.resolve("diff.png")).isNotEmptyFile();
  }

  @Test
  void verifyReadsStandardInputAndAUsersDigests() throws IOException {
    assertThat(run("verify --file -")).isZero();
    assertThat(run("verify --file - --size 8")).isEqualTo(1);
    Files.writeString(dir.resolve("sums"), "0".repeat(32) + "  mandelbrot-13.pbm\n");
    assertThat(run("verify --file - --digests DIR/sums")).isEqualTo(1);
    assertThat(run("verify certified --size 8 --digests DIR/sums")).isZero();
    assertThat(out.toString(UTF_8)).contains("reference loop (this size is not in ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "verify --file DIR/in.png --diff DIR/in.png",
        "verify --file DIR/in.png --diff DIR/link.png",
        "verify --exec DIR/in.png --diff DIR/link.png",
        "verify @DIR/in.png --diff DIR/link.png",
        "compare @DIR/in.png --export DIR/link.md",
        "compare --exec cat<DIR/in.png --export DIR/link.md",
        "8 --plan DIR/in.png -o DIR/link.png"
      })
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a symbolic link takes a privilege")
  void anOutputThatNamesAnInputIsRefused(String line) throws IOException {
    Path input = Files.writeString(dir.resolve("in.png"), "single-threaded --size 8");
    Files.createSymbolicLink(dir.resolve("link.png"), input);
    Files.createLink(dir.resolve("link.md"), input);
    assertThat(run(line)).isEqualTo(ExitCode.USAGE);
    assertThat(err.toString(UTF_8)).contains("would replace", "in.png, which this command reads");
    assertThat(input).hasContent("single-threaded --size 8");
  }

  @Test
  void helpPutsTheCommonOptionsFirstAndTheRareOnesUnderHeadings() {
    assertThat(run("compare --help")).isZero();
    assertThat(out.toString(UTF_8))
        .containsSubsequence(
            "--size=", "--export=", "`tune` makes", "--plan=", "The GPU:", "--device=")
        .containsOnlyOnce("--device=");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a symbolic link takes a privilege")
  void noExportReplacesASourceOfADirectoryThroughALink() throws IOException {
    Path source =
        Files.writeString(
            Files.createDirectory(dir.resolve("bob")).resolve("A.java"), "class A {}");
    Files.createSymbolicLink(dir.resolve("a.md"), source);
    assertThat(run("compare DIR/bob --export DIR/a.md")).isEqualTo(ExitCode.USAGE);
    assertThat(source).hasContent("class A {}");
  }
}
