package mandelbrot.internal.render;

/** A variant cannot run here. The message gives the reason and then the remedy. */
public final class UnavailableException extends Exception {
  /** Both are sentences without a full stop. */
  public UnavailableException(String reason, String remedy) {
    super(reason + ". " + remedy + ".");
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
