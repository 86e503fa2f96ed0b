package mandelbrot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Java files as entries, cold and warm. Each writes a picture that it has been given. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class JavaFileIT {
  private static final String SUITE = "\"$JAVA_HOME/bin/java\" -jar \"$TARGET/mandelbrot.jar\" ";

  @TempDir static Path dir;
  private static Shell shell;

  @BeforeAll
  static void makeShell() {
    shell = new Shell(dir, Map.of("TARGET", Path.of("target").toAbsolutePath().toString()));
  }

  private static void save(String file, String top, String body) throws IOException {
    Files.createDirectories(dir.resolve(file).getParent());
    Files.writeString(
        dir.resolve(file),
        """
        %s
        public class anyName {
          static byte[] picture = java.util.Base64.getDecoder().decode("%s");
          static Object kept;
          public static void main(String[] args) throws Exception { %s }
        }
        """
            .formatted(top, Base64.getEncoder().encodeToString(Contract.reference(13)), body));
  }

  /** Each entry's name, with all that the export says of it. */
  private static Map<String, String> exported(String file, String list) throws IOException {
    JsonObject json = JsonParser.parseString(Files.readString(dir.resolve(file))).getAsJsonObject();
    Map<String, String> entries = new HashMap<>();
    for (JsonElement entry : json.getAsJsonArray(list)) {
      entries.put(entry.getAsJsonObject().get("command").getAsString(), entry.toString());
    }
    return entries;
  }

  @Test
  void filesAreCompiledElsewhereAndFailAlone() throws Exception {
    save(
        "a/M.java",
        "\uFEFFpackage p.q; import jdk.incubator.vector.*;",
        "kept = DoubleVector.class; System.out.write(picture);");
    save("b/M.java", "", "System.out.write(pitcure);");
    Shell.Result result =
        shell.run(
            SUITE
                + "compare a/M.java b/M.java --size 13 --runs 1 --export cold.json"
                + " --jvm default= --jvm typo=-XX:+NoSuchFlag");
    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(exported("cold.json", "results")).containsOnlyKeys("a/M.java (default)");
    Map<String, String> failures = exported("cold.json", "failures");
    assertThat(failures.get("b/M.java (default)")).contains("M.java:5: error: cannot find symbol");
    assertThat(failures.get("a/M.java (typo)")).contains("Unrecognized VM option");
    assertThat(dir.resolve("a").toFile().list()).containsExactly("M.java");
  }

  @Test
  void aDirectoryAJarAndAFileWithSiblingsAreEntries() throws Exception {
    save("many/p/Main.java", "package p;", "System.out.write(q.Helper.same(picture));");
    Files.writeString(
        Files.createDirectories(dir.resolve("many/q")).resolve("Helper.java"),
        "\uFEFFpackage q; public class Helper { public static byte[] same(byte[] b) { return b; }"
            + " }");
    save("two/A.java", "package a;", "");
    save("two/B.java", "package b;", "");
    save("hidden/Main.java", "", "System.out.write(picture);");
    Files.writeString(dir.resolve("hidden/System.java"), "class System {}");
    save("jar/anyName.java", "", "System.out.write(picture);");
    String jars =
        """
        PATH=$JAVA_HOME/bin:$PATH; javac -d built jar/*.java; jar -c -f bob.jar -e anyName -C built .
        jar -c -f library.jar -C built .; printf '\\143' | dd of=built/anyName.class bs=1 seek=7 conv=notrunc
        jar -c -f future.jar -e anyName -C built .
        """;
    Shell.Result result =
        shell.run(
            jars
                + SUITE
                + "verify --size 13 many ann=many/p/Main.java hidden/Main.java bob.jar two many/q"
                + " library.jar future.jar");
    assertThat(result.out())
        .contains(
            "4 ok, 4 failed",
            "several classes with a main method: a.anyName, b.anyName",
            "no class with a main",
            "names no Main-Class",
            "built for Java 55")
        .containsPattern("ok +ann ");
    assertThat(dir.resolve("many/p").toFile().list()).containsExactly("Main.java");
  }

  @Test
  void everyCommandThatThePagePrintsWorks() throws Exception {
    save("my page/one/mandelbrot.java-2.java", "", "System.out.write(picture);");
    save("my page/p/Main.java", "package p;", "System.out.write(q.Helper.same(picture));");
    Files.writeString(
        Files.createDirectories(dir.resolve("my page/q")).resolve("Helper.java"),
        "package q; public class Helper { public static byte[] same(byte[] b) { return b; } }");
    Shell.Result result =
        shell.run(
            Shell.JAR
                + " compare 'my page/one' 'my page/p/Main.java' --size 13 --runs 1 --export page.md"
                + " >/dev/null && sed '1,/^..Commands/d' page.md | sh -e");
    assertThat(result.out())
        .as(result.err())
        .isEqualTo(new String(Contract.reference(13), ISO_8859_1).repeat(2));
  }

  @Test
  @Tag("exhaustive")
  void anInheritedMainAndAResourceWorkAsUnderTheJavaCommand() throws Exception {
    Path home = Files.createDirectories(dir.resolve("heir"));
    Files.write(home.resolve("picture.pbm"), Contract.reference(13));
    Files.writeString(
        home.resolve("Main.java"),
        "public class Main extends Base {} class Other { private static int main(String[] a) {"
            + " return 0; } }");
    Files.writeString(
        home.resolve("Base.java"),
        "public class Base { public static void main(String[] a) throws Exception {"
            + " System.out.write(Base.class.getResourceAsStream(\"picture.pbm\").readAllBytes()); }"
            + " }");
    assertThat(shell.run(SUITE + "verify --size 13 heir heir/Main.java").out())
        .contains("2 ok, 0 failed");
  }

  @Test
  @Tag("exhaustive")
  void flagsReachTheCompilerAndTheJvmsOutputIsKeptApart() throws Exception {
    save("Inner.java", "", "jdk.internal.misc.VM.isBooted(); System.out.write(picture);");
    Shell.Result result =
        shell.run(
            SUITE
                + "compare Inner.java --size 13 --runs 1 --keep kept --jvm 'j=--enable-preview"
                + " --add-exports java.base/jdk.internal.misc=ALL-UNNAMED -XX:+PrintCompilation"
                + " -Xlog:gc -verbose:jni -XX:StartFlightRecording=dumponexit=true'");
    assertThat(result.status()).as(result.out()).isZero();
    assertThat(dir.resolve("kept/Inner.java/stderr.txt"))
        .content()
        .contains("java.lang.String::", "[gc]");
    assertThat(result.out()).containsPattern("kept/Inner.java/hotspot-.*\\.jfr");
    assertThat(dir.toFile().list()).noneMatch(name -> name.endsWith(".jfr"));
  }

  @Test
  @Tag("exhaustive")
  void jmhTimesWhatCanRunTwiceAndExplainsTheRest() throws Exception {
    save(
        "Closes.java",
        "import java.io.*;",
        "System.out.write(picture, 0, 9); new Thread(() -> { try (var out = new"
            + " FileOutputStream(FileDescriptor.out)) { out.write(picture, 9, picture.length - 9);"
            + " } catch (IOException e) {} }).start();");
    save("Exits.java", "", "System.out.write(picture); System.exit(0);");
    save("Once.java", "", "System.out.write(picture); picture[20] = 1;");
    save(
        "Caches.java",
        "",
        "if (kept == null) kept = args[0].equals(\"13\") ? picture : new byte[1];"
            + " System.out.write((byte[]) kept);");
    save("ByName.java", "", "new java.io.FileOutputStream(\"/dev/stdout\").write(picture);");
    String unsafe =
        Runtime.version().feature() < 23 ? "" : " --jvm d=--sun-misc-unsafe-memory-access=deny";
    Shell.Result result =
        shell.run(
            SUITE
                + "compare Closes.java Exits.java Once.java Caches.java ByName.java --jmh --prof gc"
                + " --prof jfr --size 13 --runs 1 --export warm.json"
                + unsafe);
    assertThat(exported("warm.json", "results")).as(result.out()).containsOnlyKeys("Closes.java");
    assertThat(result.out())
        .contains(
            "allocated", "mandelbrot-profiles/Closes.java/profile.jfr", "not open /dev/stdout");
    assertThat(dir.resolve("mandelbrot-profiles/Closes.java/profile.jfr")).isNotEmptyFile();
    Map<String, String> failures = exported("warm.json", "failures");
    assertThat(failures.get("Exits.java")).contains("cannot run twice", "System.exit");
    for (String name : List.of("Once.java", "Caches.java")) {
      assertThat(failures.get(name)).contains("cannot run twice", "static state");
    }
  }

  @Test
  @Tag("exhaustive")
  void jmhNamesAFullTemporaryDirectory() throws Exception {
    Shell.Result result =
        shell.run(
            """
            mkdir full; mount -t tmpfs -o size=300k none full || exit 77
            trap 'umount full' EXIT; export JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=$PWD/full
            """
                + SUITE
                + "compare \"$TARGET/../src/solutions/unrolled/mandelbrot.java\" --jmh --size"
                + " 2000");
    assumeTrue(result.status() != 77, "this takes the right to mount");
    assertThat(result.out()).contains("not judged", "too little room");
  }

  @Test
  void jmhNamesAMissingTemporaryDirectory() throws Exception {
    Shell.Result result =
        shell.run(
            "JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=/no/such "
                + SUITE
                + "compare single-threaded --jmh --size 13");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("cannot use the temporary directory /no/such");
  }
}
