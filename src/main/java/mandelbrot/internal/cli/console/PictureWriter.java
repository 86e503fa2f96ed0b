package mandelbrot.internal.cli.console;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.png.PngSink;
import org.jspecify.annotations.Nullable;

/** Takes a picture to standard output or to a file, and shows its progress. */
public record PictureWriter(Terminal terminal, int size, int threads) {

  /** Without a file, to standard output. */
  public void write(Renderer renderer, @Nullable Path path) throws IOException {
    if (path == null) {
      render(renderer, terminal.out(), false);
      return;
    }
    try (OutputFile file = new OutputFile(path)) {
      render(renderer, file.sink(), path.toString().toLowerCase(Locale.ROOT).endsWith(".png"));
      file.commit();
    }
  }

  private void render(Renderer renderer, Sink file, boolean png) throws IOException {
    try (ProgressBar bar = new ProgressBar(terminal)) {
      Counter counter = new Counter(file, bar, Pbm.rasterBytes(size));
      if (png) {
        try (PngSink raster = new PngSink(size, threads, file, counter)) {
          renderer.render(raster);
        }
      } else {
        file.write(ByteBuffer.wrap(Pbm.header(size)));
        renderer.render(counter);
      }
    }
  }

  /** Moves the bar by the raster's bytes, which pass through it or are reported to it. */
  private static final class Counter implements Sink, PngSink.Progress {
    private final Sink file;
    private final ProgressBar bar;
    private final long total;
    private long done;

    Counter(Sink file, ProgressBar bar, long total) {
      this.file = file;
      this.bar = bar;
      this.total = total;
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
      int count = bytes.remaining();
      file.write(bytes);
      add(count);
    }

    @Override
    public void add(long bytes) {
      done += bytes;
      bar.update(Math.min(1, (double) done / total), "rendering");
    }
  }
}
