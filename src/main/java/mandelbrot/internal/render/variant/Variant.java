package mandelbrot.internal.render.variant;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;

/** One way to compute the picture. All of them write the same bytes. */
public interface Variant {
  /** The name that users type. */
  String label();

  /** What it teaches, in a few words. */
  default String idea() {
    return "";
  }

  /** The techniques that it draws on. */
  Set<Source> needs();

  /** Acquires what a render of that size needs, or says why it cannot run here. */
  Renderer open(int size, Settings settings) throws UnavailableException, IOException;

  /** Whether it may decide pixels without iterating them. */
  default Category category() {
    return needs().contains(Source.SHORTCUTS) ? Category.SHORTCUTS : Category.GAME_RULES;
  }

  /** Whether the number of threads matters to it. */
  default boolean isThreaded() {
    return needs().contains(Source.THREADS);
  }

  /** Writes the whole PBM file. */
  default void write(int size, Settings settings, Sink file)
      throws UnavailableException, IOException {
    try (Renderer renderer = open(size, settings)) {
      renderer.renderPbm(size, file);
    }
  }

  /** Why it cannot run here with these settings, in short; nothing if it can. */
  default Optional<String> obstacle(Settings settings) {
    try {
      requireSources(settings);
      open(1, settings).close();
      return Optional.empty();
    } catch (UnavailableException e) {
      return Optional.of(e.summary());
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Fails, before anything is loaded, if it needs a technique that is off. */
  default void requireSources(Settings settings) throws UnavailableException {
    for (Source source : needs()) {
      if (!settings.allows(source)) {
        throw new UnavailableException(
            "--sources has turned off " + source.label(), "Add +" + source.label() + " to it");
      }
    }
  }
}
