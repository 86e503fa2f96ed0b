package mandelbrot.internal.render.variant.certified;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** A class of this package with one mistake in it, compiled into a directory. */
record Mutant(Path dir) {
  private static final Path SOURCES =
      Path.of("src/main/java/mandelbrot/internal/render/variant/certified");

  static Mutant of(String name, String pattern, String replacement, Path dir) throws IOException {
    String source = Files.readString(SOURCES.resolve(name + ".java"));
    String mutant = source.replaceFirst(pattern, replacement);
    assertThat(mutant).isNotEqualTo(source);
    Path file = Files.writeString(dir.resolve(name + ".java"), mutant);
    String[] javac = {"-proc:none", "-cp", "target/classes", "-d", dir.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    return new Mutant(dir);
  }

  /** Calls a static method, with all classes loaded anew and the mutant among them. */
  Object call(Class<?> owner, String name) throws Exception {
    List<URL> path = new ArrayList<>(List.of(dir.toUri().toURL()));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), null)) {
      Method method = loader.loadClass(owner.getName()).getDeclaredMethod(name);
      method.setAccessible(true);
      return method.invoke(null);
    }
  }
}
