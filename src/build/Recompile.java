import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;

/**
 * The short cut of run.sh when only Java files have changed: compiles them against the last jar,
 * which has the libraries, and puts the new classes into a copy of that jar. If what other classes
 * can see of them has changed, it compiles all. Whenever that might not give what Maven would, it
 * fails, and run.sh asks Maven.
 */
final class Recompile {
  private final List<String> flags;
  private final Path oldJar;
  private final Path sources;
  private final Path classes;

  private Recompile(List<String> flags, Path oldBuild, Path newBuild) {
    this.flags = flags;
    oldJar = oldBuild.resolve("lib/mandelbrot.jar");
    sources = newBuild.resolve("java");
    classes = newBuild.resolve("work/recompiled");
  }

  /** The arguments are the POM, the last build and the new one. Each has its sources in "java". */
  public static void main(String[] args) throws Exception {
    Recompile build = new Recompile(flags(args[0]), Path.of(args[1]), Path.of(args[2]));
    Path oldSources = Path.of(args[1], "java");
    Set<String> all = files(build.sources);
    require(all.containsAll(files(oldSources)), "the jar has classes of a deleted file");
    Set<String> edited = new TreeSet<>();
    for (String name : all) {
      Path old = oldSources.resolve(name);
      if (!Files.exists(old) || Files.mismatch(old, build.sources.resolve(name)) >= 0) {
        edited.add(name);
      }
    }
    build.compile(edited);
    if (!build.looksTheSame(edited)) {
      edited = all;
      build.compile(all);
    }
    build.repack(edited, Path.of(args[2], "work/mandelbrot.jar"));
  }

  /** What Maven gives the compiler. */
  private static List<String> flags(String file) throws Exception {
    Document pom =
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(Path.of(file).toFile());
    XPath xpath = XPathFactory.newInstance().newXPath();
    List<String> flags = new ArrayList<>(List.of("-g", "-encoding", "UTF-8", "--release"));
    flags.add(xpath.evaluate("/project/properties/maven.compiler.release", pom));
    xpath
        .evaluateExpression("/project/build//compilerArgs/arg", pom, XPathNodes.class)
        .forEach(arg -> flags.add(arg.getTextContent()));
    return flags;
  }

  private void compile(Set<String> names) throws IOException {
    Files.createDirectories(classes);
    List<String> args = new ArrayList<>(flags);
    args.addAll(List.of("-proc:none", "-cp", oldJar.toString(), "-d", classes.toString()));
    names.forEach(name -> args.add(sources.resolve(name).toString()));
    if (!names.isEmpty()) {
      run("javac", args);
    }
  }

  /** Whether those sources gave the same classes as before, with the same visible members. */
  private boolean looksTheSame(Set<String> edited) throws IOException {
    Set<String> names = files(classes);
    try (JarFile old = new JarFile(oldJar.toFile())) {
      Stream<String> before = old.stream().map(JarEntry::getName);
      return names.equals(before.filter(name -> isFrom(edited, name)).collect(Collectors.toSet()))
          && (names.isEmpty() || outline(oldJar, names).equals(outline(classes, names)));
    }
  }

  private static String outline(Path classPath, Set<String> names) {
    List<String> args = new ArrayList<>(List.of("-constants", "-cp", classPath.toString()));
    names.forEach(name -> args.add(name.replace(".class", "")));
    return run("javap", args);
  }

  /** Keeps the order and dates of the entries, so that the same classes make the same jar. */
  private void repack(Set<String> edited, Path to) throws IOException {
    Set<String> compiled = files(classes);
    try (JarFile old = new JarFile(oldJar.toFile());
        JarOutputStream jar =
            new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
      long date = 0;
      for (JarEntry entry : Collections.list(old.entries())) {
        String name = entry.getName();
        byte[] before = old.getInputStream(entry).readAllBytes();
        date = entry.getTime();
        if (compiled.remove(name)) {
          put(jar, name, date, classFile(name, before));
        } else if (!isFrom(edited, name)) {
          put(jar, name, date, before);
        } else {
          require(name.contains("$"), "the compiler could still see " + name + " in the old jar");
        }
      }
      for (String added : compiled) {
        put(jar, added, date, classFile(added, new byte[0]));
      }
    }
  }

  private byte[] classFile(String name, byte[] before) throws IOException {
    byte[] bytes = Files.readAllBytes(classes.resolve(name));
    boolean isBenchmark = new String(bytes, ISO_8859_1).contains("org/openjdk/jmh/annotations");
    require(!isBenchmark || Arrays.equals(before, bytes), "JMH generates code for " + name);
    return bytes;
  }

  private static boolean isFrom(Set<String> sourceNames, String entry) {
    return sourceNames.contains(entry.replaceFirst("(\\$.*)?\\.class$", ".java"));
  }

  private static void put(JarOutputStream jar, String name, long date, byte[] bytes)
      throws IOException {
    JarEntry entry = new JarEntry(name);
    entry.setTime(date);
    jar.putNextEntry(entry);
    jar.write(bytes);
  }

  /** The sources or classes below a directory, named from there. */
  private static Set<String> files(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile)
          .map(file -> directory.relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.endsWith(".java") || name.endsWith(".class"))
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  private static String run(String tool, List<String> args) {
    StringWriter output = new StringWriter();
    PrintWriter out = new PrintWriter(output);
    int status =
        ToolProvider.findFirst(tool).orElseThrow().run(out, out, args.toArray(String[]::new));
    require(status == 0, output.toString());
    return output.toString();
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException("this build is left to Maven: " + otherwise);
    }
  }
}
