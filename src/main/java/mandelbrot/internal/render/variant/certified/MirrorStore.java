package mandelbrot.internal.render.variant.certified;

import org.jspecify.annotations.Nullable;

/** Keeps upper bands until their mirror images are painted, within a fixed budget. */
final class MirrorStore {
  private final Strip[] @Nullable [] bands;
  private long room;

  MirrorStore(int bandCount, long budget) {
    bands = new Strip[bandCount][];
    room = budget;
  }

  synchronized void offer(int band, Strip[] strips) {
    long bytes = footprint(strips);
    if (bytes <= room) {
      room -= bytes;
      bands[band] = strips;
    }
  }

  /** Null if the band did not fit, or is not finished yet. */
  synchronized Strip @Nullable [] take(int band) {
    Strip[] strips = bands[band];
    bands[band] = null;
    if (strips != null) {
      room += footprint(strips);
    }
    return strips;
  }

  private static long footprint(Strip[] strips) {
    long bytes = 0;
    for (Strip strip : strips) {
      bytes += strip.footprint();
    }
    return bytes;
  }
}
