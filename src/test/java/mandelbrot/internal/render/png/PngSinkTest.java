package mandelbrot.internal.render.png;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The decoders are ImageIO and zlib, which also checks the stream's checksum. */
class PngSinkTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 33, 1001, 4099})
  void runsAndNoiseAreDecodedAsTheyWere(int size) throws IOException {
    Random random = new Random(size);
    byte[] raster = new byte[(int) Pbm.rasterBytes(size)];
    for (int at = 0, end; at < raster.length; at = end) {
      end = Math.min(raster.length, at + 1 + random.nextInt(1 << random.nextInt(11)));
      Arrays.fill(raster, at, end, (byte) random.nextInt());
    }
    // ImageIO drops the bits that pad a row.
    for (int y = 1; y <= size; y++) {
      raster[y * Pbm.rowBytes(size) - 1] &= (byte) (-1 << (-size & 7));
    }
    assertThat(throughPng(size, raster)).isEqualTo(raster);
  }

  @ParameterizedTest
  @ValueSource(ints = {4095, 4096, 5001})
  void shortRowsAndLongOnesAreInflatedAsTheyWere(int rowBytes) throws IOException {
    Random random = new Random(rowBytes);
    byte[] band = new byte[9 * rowBytes];
    for (int at = 0, end; at < band.length; at = end) {
      end = Math.min(band.length, at + 1 + random.nextInt(1 << random.nextInt(14)));
      Arrays.fill(band, at, end, (byte) random.nextInt());
    }
    RunDeflater deflater = new RunDeflater();
    deflater.start();
    deflater.addRows(band, rowBytes, 9);
    deflater.finish();
    InputStream rows =
        new InflaterInputStream(
            new ByteArrayInputStream(deflater.bits.remove(deflater.bits.byteCount()).array()));
    for (int row = 0; row < 9; row++) {
      assertThat(rows.read()).isZero();
      assertThat(rows.readNBytes(rowBytes))
          .isEqualTo(Arrays.copyOfRange(band, row * rowBytes, (row + 1) * rowBytes));
    }
    assertThat(rows.read()).isNegative();
  }

  @Test
  void aRasterOfTheLongestCodesFitsTheBuffer() throws IOException {
    byte[] raster = new byte[(int) Pbm.rasterBytes(4000)];
    for (int at = 0; at < raster.length; at++) {
      raster[at] = (byte) (0x55 << at % 2);
    }
    assertThat(throughPng(4000, raster)).isEqualTo(raster);
  }

  @Test
  void runsOfEveryLengthAndRowsOfTheLargestPictureAreInflated() throws IOException {
    RunDeflater deflater = new RunDeflater();
    deflater.start();
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int length = 1; length <= 620; length++) {
      byte[] row = new byte[length <= 600 ? length : Pbm.rowBytes(Plane.MAX_SIZE)];
      Arrays.fill(row, (byte) (length <= 600 ? length : -1));
      RunDeflater piece = new RunDeflater();
      piece.addRows(row, row.length, 1);
      deflater.take(piece);
      expected.write(0);
      expected.write(row);
    }
    deflater.finish();
    var written = new ByteArrayInputStream(deflater.bits.remove(deflater.bits.byteCount()).array());
    assertThat(new InflaterInputStream(written).readAllBytes()).isEqualTo(expected.toByteArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {13, 1001, 4099})
  void theBytesAreTheSameForEveryVariantAndNumberOfThreads(int size) throws Exception {
    byte[] pbm = Contract.reference(size);
    byte[] raster = Arrays.copyOfRange(pbm, Pbm.header(size).length, pbm.length);
    byte[] expected = png(size, 1, sink -> sink.write(ByteBuffer.wrap(raster)));
    assertThat(decoded(expected)).isEqualTo(raster);
    for (int threads : List.of(1, 2, 7)) {
      ByteBuffer direct = ByteBuffer.allocateDirect(raster.length).put(raster).flip();
      assertThat(png(size, threads, sink -> sink.write(direct))).isEqualTo(expected);
      for (Variant variant : List.of(Registry.UNROLLED_DOUBLES, Registry.CERTIFIED)) {
        try (Renderer renderer =
            variant.open(size, Settings.using(Source.all()).withThreads(threads))) {
          assertThat(png(size, threads, renderer::render)).isEqualTo(expected);
        }
      }
    }
  }

  private static byte[] throughPng(int size, byte[] raster) throws IOException {
    return decoded(png(size, 3, sink -> sink.write(ByteBuffer.wrap(raster))));
  }

  private static byte[] png(int size, int threads, IOConsumer<Sink> render) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (PngSink sink = new PngSink(size, threads, new StreamSink(file), bytes -> {})) {
      render.accept(sink);
    }
    return file.toByteArray();
  }

  private static byte[] decoded(byte[] png) throws IOException {
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
  }
}
