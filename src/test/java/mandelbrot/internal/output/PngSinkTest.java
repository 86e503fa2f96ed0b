package mandelbrot.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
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
    ByteBuffer stream = ByteBuffer.allocate(1 << 16);
    RunDeflater deflater = new RunDeflater(stream);
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int length = 1; length <= 620; length++) {
      byte[] row = new byte[length <= 600 ? length : Pbm.rowBytes(Plane.MAX_SIZE)];
      Arrays.fill(row, (byte) (length <= 600 ? length : -1));
      deflater.write(row);
      expected.write(row);
    }
    deflater.finish();
    var written = new ByteArrayInputStream(stream.array(), 0, stream.position());
    assertThat(new InflaterInputStream(written).readAllBytes()).isEqualTo(expected.toByteArray());
  }

  private static byte[] throughPng(int size, byte[] raster) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new PngSink(size, new StreamSink(file)).write(ByteBuffer.wrap(raster));
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(file.toByteArray()));
    return ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
  }
}
