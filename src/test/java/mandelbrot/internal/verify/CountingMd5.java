package mandelbrot.internal.verify;

import java.security.MessageDigest;
import java.security.MessageDigestSpi;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;

/** Stands before the JDK's MD5 until it is closed, and counts the bytes that are hashed. */
final class CountingMd5 extends Provider implements AutoCloseable {
  private long bytes;

  CountingMd5() {
    super("CountingMd5", "1", "MD5 that counts");
    putService(
        new Service(this, "MessageDigest", "MD5", Counter.class.getName(), null, null) {
          @Override
          public Object newInstance(Object unused) throws NoSuchAlgorithmException {
            return new Counter(MessageDigest.getInstance("MD5", Security.getProvider("SUN")));
          }
        });
    Security.insertProviderAt(this, 1);
  }

  long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    Security.removeProvider(getName());
  }

  private final class Counter extends MessageDigestSpi {
    private final MessageDigest md5;

    Counter(MessageDigest md5) {
      this.md5 = md5;
    }

    @Override
    protected void engineUpdate(byte input) {
      engineUpdate(new byte[] {input}, 0, 1);
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
      bytes += length;
      md5.update(input, offset, length);
    }

    @Override
    protected byte[] engineDigest() {
      return md5.digest();
    }

    @Override
    protected void engineReset() {
      md5.reset();
    }
  }
}
