package mandelbrot.internal.render.variant.certified;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.variant.certified.TileProof.Colour;

/**
 * Draws docs/tiles.png: the upper half at N = 1280, in the tiles that {@link TileProof} decides.
 */
final class TilePicture {
  private static final int SIZE = 1280;
  private static final int BAND = 64;

  private final BufferedImage image = new BufferedImage(SIZE, SIZE / 2, BufferedImage.TYPE_INT_RGB);

  private TilePicture() {}

  public static void main(String[] args) throws IOException {
    TilePicture picture = new TilePicture();
    for (int top = 0; top < SIZE / 2; top += BAND) {
      for (int left = 0; left < SIZE; left += BAND) {
        picture.tile(left, top, BAND);
      }
    }
    ImageIO.write(picture.image, "png", new File("docs/tiles.png"));
  }

  private void tile(int left, int top, int side) {
    double half = (side - 1.0) / SIZE;
    Colour proved =
        TileProof.decide(
            Plane.real(left, SIZE) + half,
            Plane.imaginary(top, SIZE) + half,
            Math.hypot(half, half));
    if (proved == Colour.UNDECIDED && side > Strip.ROWS) {
      for (int part = 0; part < 64; part++) {
        tile(left + part % 8 * side / 8, top + part / 8 * side / 8, side / 8);
      }
      return;
    }
    for (int y = top; y < top + side; y++) {
      for (int x = left; x < left + side; x++) {
        boolean edge = x == left || y == top;
        boolean black = Plane.isBlack(Plane.real(x, SIZE), Plane.imaginary(y, SIZE));
        int colour =
            switch (proved) {
              case BLACK -> edge ? 0x606878 : 0x202430;
              case WHITE -> edge ? 0xc8ccd4 : 0xffffff;
              case UNDECIDED -> black ? 0xb04a00 : 0xffb060;
            };
        image.setRGB(x, y, colour);
      }
    }
  }
}
