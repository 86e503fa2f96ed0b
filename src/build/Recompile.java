import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;

/**
 * The short cut of run.sh when only Java files have changed: compiles the suite against its last
 * jar, which has the libraries, and puts the new classes into a copy of that jar. Whenever that
 * might not give what Maven would, it fails, and run.sh asks Maven.
 */
final class Recompile {
  private Recompile() {}

  /** The arguments are the project, the old jar, and a directory for the new one. */
  public static void main(String[] args) throws Exception {
    Path project = Path.of(args[0]);
    Path classes = Files.createDirectories(Path.of(args[2], "recompiled"));
    List<String> command = flags(project.resolve("pom.xml"));
    command.addAll(List.of("-proc:none", "-cp", args[1], "-d", classes.toString()));
    files(project.resolve("src/main/java")).stream()
        .map(Path::toString)
        .filter(name -> name.endsWith(".java"))
        .forEach(command::add);
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    require(javac.run(System.out, System.err, command.toArray(String[]::new)) == 0, "an error");

    Map<String, byte[]> compiled = new TreeMap<>();
    for (Path file : files(classes)) {
      compiled.put(classes.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
    }
    repack(Path.of(args[1]), compiled, Path.of(args[2], "mandelbrot.jar"));
  }

  /** What Maven gives the compiler. */
  private static List<String> flags(Path file) throws Exception {
    Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    XPath xpath = XPathFactory.newInstance().newXPath();
    List<String> flags = new ArrayList<>(List.of("-g", "-encoding", "UTF-8", "--release"));
    flags.add(xpath.evaluate("/project/properties/maven.compiler.release", pom));
    xpath
        .evaluateExpression("/project/build//compilerArgs/arg", pom, XPathNodes.class)
        .forEach(arg -> flags.add(arg.getTextContent()));
    return flags;
  }

  /** Keeps the order and dates of the entries, so that the same classes make the same build. */
  private static void repack(Path from, Map<String, byte[]> compiled, Path to) throws IOException {
    try (JarFile old = new JarFile(from.toFile());
        JarOutputStream jar =
            new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
      long date = 0;
      for (JarEntry entry : Collections.list(old.entries())) {
        String name = entry.getName();
        byte[] before = old.getInputStream(entry).readAllBytes();
        byte[] after = isCompiledHere(name) ? compiled.remove(name) : before;
        date = entry.getTime();
        if (after == null) {
          // The compiler could still see it in the old jar.
          require(name.contains("$"), name + " is gone");
          continue;
        }
        require(Arrays.equals(before, after) || !usesJmh(before), "JMH must see " + name);
        put(jar, name, date, after);
      }
      for (Map.Entry<String, byte[]> added : compiled.entrySet()) {
        require(!usesJmh(added.getValue()), "JMH must see " + added.getKey());
        put(jar, added.getKey(), date, added.getValue());
      }
    }
  }

  private static boolean isCompiledHere(String name) {
    return name.startsWith("mandelbrot/")
        && name.endsWith(".class")
        && !name.contains("/jmh_generated/");
  }

  private static boolean usesJmh(byte[] code) {
    return new String(code, ISO_8859_1).contains("org/openjdk/jmh/annotations");
  }

  private static void put(JarOutputStream jar, String name, long date, byte[] bytes)
      throws IOException {
    JarEntry entry = new JarEntry(name);
    entry.setTime(date);
    jar.putNextEntry(entry);
    jar.write(bytes);
  }

  private static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException("this build is left to Maven: " + otherwise);
    }
  }
}
