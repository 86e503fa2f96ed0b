package mandelbrot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.render.JitHint;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's caches and JIT flags, whose failures would show only as lost time. */
@EnabledOnOs(value = LINUX, disabledReason = "needs bash and Linux's tools")
class StartUpIT {
  private static final String DIGEST_4000 = "9ef33c29e6913ffe3c5803ea97544851";

  @TempDir static Path dir;
  private static Shell shell;

  /** What Java logged while {@code vector} rendered, with the cache in place. */
  private static List<String> log;

  @BeforeAll
  static void unpack() throws Exception {
    shell = Shell.withDistribution(Files.createDirectory(dir.resolve("a b")));
    String options = "-Xlog:class+load,gc,jit+compilation=debug:file=java.log:tags:filecount=0";
    assertThat(shell.run("_JAVA_OPTIONS=" + options + " \"$M\" vector 4000").digest())
        .isEqualTo(DIGEST_4000);
    log = Files.readAllLines(shell.directory().resolve("java.log"));
  }

  /** What Java logged under that tag. */
  private static List<String> log(String tag) {
    return log.stream().filter(line -> line.startsWith("[" + tag)).toList();
  }

  @Test
  void javaAcceptsTheCacheAndFindsTheVectorApiInIt() throws Exception {
    assertThat(log("class"))
        .filteredOn(line -> line.contains(".DoubleVector source"))
        .hasSize(1)
        .allMatch(line -> line.contains("shared objects file"));
  }

  @Test
  void theKernelKeepsItsVectorsOffTheHeap() throws Exception {
    // Boxed vectors would fill the young generation thousands of times; the warm-up, once or twice.
    assertThat(log("gc")).anyMatch(line -> line.contains("Using")).hasSizeLessThan(100);
  }

  @Test
  void theWarmUpLeavesThePictureNoBranchThatC2HasNotSeen() throws Exception {
    assertThat(log("jit"))
        .filteredOn(line -> line.matches("[^%]* 4 +\\S+VectorTile::lanesInside .*"))
        .hasSize(1);
  }

  @Test
  void withoutMachineCodeCertifiedTakesVectorsOnlyWhereTheyStartQuickly() throws Exception {
    Shell.Result result =
        shell.run("\"$M\" certified 4000 --threads 1 --sources=-machine-code --verbose");
    assertThat(result.digest()).isEqualTo(DIGEST_4000);
    boolean quick = Runtime.version().feature() == 25;
    assertThat(result.err()).contains(quick ? "compiled the kernel" : "the array loops");
    assertThat(shell.run("\"$M\" verify certified --size 2001,2048").out())
        .contains("2 ok, 0 failed");
    assertThat(shell.run("\"$M\" doctor --sources=-all,+simd").out().contains("starts sooner"))
        .isEqualTo(!quick);
  }

  @Test
  void everyJitHintBecomesFlagsAndTheLauncherNamesNoClass() throws Exception {
    String hints = shell.run("\"$M\" 8 >/dev/null; cat cache/*/*/*/*/hints").out();
    assertThat(
            new ClassFileImporter()
                .importPath("target/classes").stream().flatMap(StartUpIT::hintedIn))
        .hasSizeGreaterThan(5)
        .allMatch(hints::contains);
    assertThat(Path.of("src/main/sh/mandelbrot"))
        .content()
        .doesNotContain("mandelbrot.internal", "::");
  }

  private static Stream<String> hintedIn(JavaClass type) {
    return Stream.concat(
            type.isAnnotatedWith(JitHint.class) ? Stream.of("*") : Stream.of(),
            type.getMethods().stream()
                .filter(method -> method.isAnnotatedWith(JitHint.class))
                .map(JavaMethod::getName))
        .map(methods -> type.getName() + "::" + methods + ",");
  }

  @Test
  void hintsAreLeftOutWhereTheyWouldLeaveMethodsInterpreted() throws Exception {
    String script =
        "JDK_JAVA_OPTIONS='%s -XX:+PrintCompilation -Xbatch' \"$M\" certified 8000 -o /dev/null";
    assertThat(shell.run(script.formatted("")).err()).contains("COMPILE SKIPPED");
    assertThat(shell.run(script.formatted("-XX:-TieredCompilation")).err())
        .contains("Survey::")
        .doesNotContain("COMPILE SKIPPED");
  }

  @Test
  void vectorDoesWithoutTheManagementModules() throws Exception {
    String script = "JDK_JAVA_OPTIONS=--limit-modules=jdk.incubator.vector \"$M\" vector 200";
    Shell.Result result = shell.run(script);
    assertThat(result.digest()).as(result.err()).isEqualTo(Shell.DIGEST_200);
  }

  @Test
  void theCacheIsMadeOnceAndDoctorNamesIt() throws Exception {
    String script = "\"$M\" 8 %s >/dev/null; ls -lR --full-time cache";
    assertThat(shell.run(script.formatted("")).out())
        .isEqualTo(shell.run(script.formatted("--sources=-simd")).out());
    assertThat(shell.run("\"$M\" doctor --sources=-all").out())
        .containsPattern("start-up cache +sound, in .*/a b/cache/");
    assertThat(shell.run("JAVA_TOOL_OPTIONS=-Xshare:off \"$M\" doctor --sources=-all").out())
        .containsPattern("start-up cache +none: Java's options");
  }

  @Test
  @Tag("exhaustive")
  void theCommandsHaveACacheOfTheirOwnWhichNoRenderWaitsFor() throws Exception {
    Shell own = Shell.withDistribution(Files.createDirectory(dir.resolve("commands")));
    assertThat(own.run("\"$M\" 8 >/dev/null; ls -d cache/*/*/*/*").out())
        .doesNotContain("-commands");
    String script =
        """
        "$M" --help >/dev/null; ls -A cache/*/*/*/*-commands | xargs
        for classes in cache/*/*/*/*-commands/classes; do chmod u+w "$classes"; echo damage >>"$classes"; done
        JDK_JAVA_OPTIONS=-Xlog:class+load:file=loaded-%p "$M" verify "$INSTALLED"/src/solutions/unrolled/*.java --size 8
        grep -h 'javac.parser.JavacParser ' loaded-* | sed 's/.*source: //; s/ (top)//' | sort -u
        """;
    assertThat(own.run(script).out())
        .startsWith("classes flags hints mandelbrot-cache stamp vector.jar\n")
        .endsWith("1 ok, 0 failed, 0 skipped\nshared objects file\n");
  }

  @Test
  void aFlippedBitInTheCacheCostsOnlyTime() throws Exception {
    assertThat(staysDamaged(shell, "")).isFalse();
  }

  @Test
  @Tag("exhaustive")
  void alsoOnMacOsWhereJavaChecksIt() throws Exception {
    Shell mac = Shell.withDistribution(Files.createDirectory(dir.resolve("mac")));
    assertThat(staysDamaged(mac, "export OSTYPE=darwin24; ")).isTrue();
  }

  private static boolean staysDamaged(Shell shell, String system) throws Exception {
    shell.run(system + "\"$M\" 8");
    String find =
        "printf %s \"$(ls \"$PWD\"/cache/*/startup/*/*/classes | grep -v -e -commands/)\"";
    Path cache = Path.of(shell.run(find).out());
    FileTime date = Files.getLastModifiedTime(cache);
    String bytes = Files.readString(cache, ISO_8859_1);
    // The constant 1.5, made 1.75 in either byte order.
    String damaged =
        bytes
            .replace("\0\0\0\0\0\0\u00f8?", "\0\0\0\0\0\0\u00fc?")
            .replace("?\u00f8\0\0\0\0\0\0", "?\u00fc\0\0\0\0\0\0");
    assertThat(damaged.equals(bytes)).isFalse();
    Files.delete(cache);
    Files.setLastModifiedTime(Files.writeString(cache, damaged, ISO_8859_1), date);

    Shell.Result result = shell.run(system + "\"$M\" single-threaded 200");
    assertThat(result.digest()).isEqualTo(Shell.DIGEST_200);
    assertThat(result.err()).isEmpty();
    return Files.readString(cache, ISO_8859_1).equals(damaged);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xshare:off",
        "-XX:SharedArchiveFile=none",
        "-XX:+UseParallelGC",
        "@collector",
        "--add-modules=jdk.incubator.vector"
      })
  void theUsersOwnJavaOptionsDoNotClashWithTheLaunchers(String option) throws Exception {
    String script = "echo -XX:+UseG1GC >collector; JDK_JAVA_OPTIONS=%s \"$M\" vector 200";
    Shell.Result result = shell.run(script.formatted(option));
    assertThat(result.digest()).isEqualTo(Shell.DIGEST_200);
    assertThat(result.err()).doesNotContain("Mismatched");
  }

  @Test
  void itStartsUnderALimitOnAddressSpace() throws Exception {
    assertThat(shell.run("ulimit -v 4000000; \"$M\" 4000 --threads 2").digest())
        .isEqualTo(DIGEST_4000);
  }
}
