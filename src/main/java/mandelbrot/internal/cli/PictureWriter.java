package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.output.PngSink;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Renderer;
import org.jspecify.annotations.Nullable;

/** Takes a picture to standard output or to a file, and shows its progress. */
record PictureWriter(Terminal terminal, int size) {

  /** Without a file, to standard output. */
  void write(Renderer renderer, @Nullable Path path) throws IOException {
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
    if (!png) {
      file.write(ByteBuffer.wrap(Pbm.header(size)));
    }
    Sink raster = png ? new PngSink(size, file) : file;
    try (ProgressBar bar = new ProgressBar(terminal)) {
      renderer.render(
          new Sink() {
            private long written;

            @Override
            public void write(ByteBuffer bytes) throws IOException {
              written += bytes.remaining();
              raster.write(bytes);
              bar.update(Math.min(1, (double) written / Pbm.rasterBytes(size)), "rendering");
            }
          });
    }
  }
}
